/* Prints the lines of formats.h, and then uses the log and a file. */
#include "formats.h"

typedef struct {
    int unused;
} State;

static void print_to(FILE *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(file, format, arguments);
    va_end(arguments);
}

static void use_a_file(void)
{
    FILE *file = fopen("numbers.txt", "w+");
    if (!file)
        return;
    fprintf(file, "%zu %a ", (size_t)4, 0.75);
    print_to(file, "%hhd", 'a');
    rewind(file);
    size_t size = 0;
    double real = 0;
    signed char small = 0;
    /* NOLINTBEGIN(cert-err34-c): fscanf is what is being tried */
    const int count = fscanf(file, "%zu %la %hhd", &size, &real, &small);
    const int at_the_end = fscanf(file, "%la", &real);
    /* NOLINTEND(cert-err34-c) */
    fclose(file);
    pp_log("file: %d %zu %g %d %d", count, size, real, small, at_the_end);
}

static void init(State *s)
{
    (void)s;
    pp_writer out = {0};
    write_formats(&out);
    printf("%zu bytes\n%s", out.length, out.bytes);
    fflush(stdout);
    pp_free(out.bytes);
    pp_log("%zu of %d, %s", sizeof(int32_t), 7, "seven");
    pp_log("%3000s", "of a long line");
    use_a_file();
}

PP_PLUGIN(State, .id = "printer", .title = "Printer", .init = init);
