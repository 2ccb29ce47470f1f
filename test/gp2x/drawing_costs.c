/* `make gp2x-drawing`: runs drawing/costs.c in the model and prints what each piece of work took.
 */
#include "model/model.h"

#include <stdio.h>
#include <string.h>

enum { PATIENCE_FRAMES = 2000 };

static void print_costs(const char *lines, const model_frame *frames)
{
    /* The first piece of work is nothing at all, which is what the counting itself takes. */
    const model_frame nothing = frames[1];
    char name[64], last_name[64] = "", variant[32];
    printf("ARM instructions / bytes read, for one call on 320x240 RGB565");
    for (const char *line = strchr(lines, '\n');
         sscanf(line, " %63[^\t] %31[^\n]", name, variant) == 2; line = strchr(line + 1, '\n')) {
        frames += 2;
        if (strcmp(name, last_name) != 0)
            printf("\n%-31s", name);
        memcpy(last_name, name, sizeof name);
        printf(" %11s %7u / %-7u", variant, frames[1].instructions - nothing.instructions,
               frames[1].bytes_read - nothing.bytes_read);
    }
    putchar('\n');
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "Usage: drawing_costs PROGRAM\n");
        return 2;
    }
    model *m = model_boot(&(model_setup){
        .program = argv[1], .symbols = argv[1], .arguments = (const char *const[]){"costs", NULL}});
    const bool is_fine =
        !model_run(m, PATIENCE_FRAMES) && !model_fault(m) && !model_get_ending(m).status;
    int count;
    if (is_fine)
        print_costs(model_output(m), model_frames(m, &count));
    else
        fprintf(stderr, "%s\n", model_fault(m) ? model_fault(m) : "The program did not end well.");
    model_free(m);
    return !is_fine;
}
