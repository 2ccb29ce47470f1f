/* Uses of printf and scanf, each of which gives a line. The GP2X program and the test both run
 * them, so what is expected comes from the desktop's C library. Nothing here depends on the width
 * of a long. */
#ifndef TEST_FORMATS_H
#define TEST_FORMATS_H

#include <protoplay.h>

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#define LINE(format, ...) pp_write_text(out, format "\n", __VA_ARGS__)

/* For formats that are put together, or that POSIX has and ISO C has not. */
static void unchecked_line(pp_writer *out, const char *format, ...)
{
    char text[400];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    LINE("%s gives [%s] %d", format, text, length);
}

static int unchecked_scan(const char *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int result = vsscanf(text, format, arguments);
    va_end(arguments);
    return result;
}

static void print_sizes(pp_writer *out)
{
    LINE("%s", pp_format("%zu of %d, %s", sizeof(int32_t), 7, "seven"));
    LINE("%zd %td %zx %tu %s", (ptrdiff_t)-5, (ptrdiff_t)-6, (size_t)255, (size_t)9, "end");
    LINE("%d %jd %ju %jx %d", 1, INTMAX_MIN, UINTMAX_MAX, (uintmax_t)1 << 40, 2);
    LINE("%d %lld %llu %" PRId64 " %" PRIx64, 1, -(1ll << 40), 1ull << 63, INT64_MAX, UINT64_MAX);
    LINE("%" PRIu8 " %" PRId16 " %" PRIu32 " %" PRIdMAX " %" PRIuPTR, (uint8_t)200, (int16_t)-3,
         UINT32_MAX, (intmax_t)-1, (uintptr_t)77);
    LINE("%" PRIdLEAST64 " %" PRIuFAST64 " %.2Lf", (int_least64_t)-1, (uint_fast64_t)2, 1.25L);
    unchecked_line(out, "%hhd %hhu %hhx %hd %hu %ld %u", 200, 300, -1, 70000, -1, -9l, -1);
    unchecked_line(out, "%-6zu|%06zd|%+.3zd|%#zo|%#zX|%.0zu|", (size_t)1, (ptrdiff_t)-2,
                   (ptrdiff_t)3, (size_t)8, (size_t)171, (size_t)0);
    unchecked_line(out, "%*zu|%*.*s|%.*f|%3c|100%%", -4, (size_t)1, 5, 2, "text", -1, 0.5, 'c');
    unchecked_line(out, "%2$s has %1$d, %3$*4$.2f and %1$x", 255, "Ann", 1.5, 8);
    unchecked_line(out, "%'d %ls|%5.2ls|%-3lc|", 1234567, L"wide", L"wide", (wint_t)'w');

    char small[4];
    signed char count = 0;
    volatile size_t room = sizeof small;
    const int length = snprintf(small, room, "%zu%hhn%s", (size_t)12, &count, "345");
    LINE("%s %d %d %d", small, length, count, snprintf(NULL, 0, "%zu", (size_t)12345));
}

static void print_fractions(pp_writer *out)
{
    static const char *const formats[] = {"%a",     "%A",      "%.0a", "%#.0a", "%.1a",
                                          "%+.15a", "%012.2a", "%-9a", "% 12a", "%.2F",
                                          "%f",     "%e",      "%g",   "%.17g", "%08.1f"};
    static const double values[] = {0,      -0.0, 1,        1.5,       2.5, -0.1,    1.03125,
                                    1.9999, 1e20, INFINITY, -INFINITY, NAN, 1.09375, 1e-300};
    for (int f = 0; f < PP_COUNT(formats); f++)
        for (int v = 0; v < PP_COUNT(values); v++)
            unchecked_line(out, formats[f], values[v]);
}

static void scan_wholes(pp_writer *out)
{
    size_t size = 0;
    ptrdiff_t difference = 0;
    intmax_t large = 0;
    unsigned char bytes[4] = {1, 2, 3, 4};
    int a = 0, b = 0, count = 0;
    char word[8] = "", rest[8] = "", letter = '?';
    int result = unchecked_scan("12 -3 -9000000000 ff", "%zu %td %jd %hhx", &size, &difference,
                                &large, &bytes[1]);
    LINE("%d: %zu %td %jd %d %d %d", result, size, difference, large, bytes[0], bytes[1], bytes[2]);
    result = unchecked_scan("#0a0B0c", "#%2hhx%2hhx%2" SCNx8, &bytes[0], &bytes[1], &bytes[2]);
    LINE("%d: %d %d %d %d", result, bytes[0], bytes[1], bytes[2], bytes[3]);
    result = unchecked_scan("skip 50 % a]b,tail!", "%*s %i%% %7[]ab],%4s%c%n", &a, word, rest,
                            &letter, &count);
    LINE("%d: %d %s %s %c %d", result, a, word, rest, letter, count);
    result = unchecked_scan("1 2", "%2$d %1$d", &a, &b);
    LINE("%d: %d %d", result, a, b);

    static const char *const texts[] = {"", "  ", "x", "5", "5,", "5;6", "5, 6", "-0x1f,010"};
    for (int i = 0; i < PP_COUNT(texts); i++) {
        a = b = 0;
        result = unchecked_scan(texts[i], "%i,%i ", &a, &b);
        LINE("[%s] %d: %d %d", texts[i], result, a, b);
    }
}

static void scan_fractions(pp_writer *out)
{
    static const char *const texts[] = {"",         "x",    "1.5 2", " -0x1.8p1;",
                                        "0X.Cp+2",  "0",    ".5",    "-1e-3z",
                                        "Infinity", "-inf", "nan",   "007."};
    for (int i = 0; i < PP_COUNT(texts); i++) {
        double real = 0;
        float single = 0;
        int count = 0;
        const int result = unchecked_scan(texts[i], "%la%n", &real, &count);
        unchecked_scan(texts[i], "%F", &single);
        LINE("[%s] %d: %a %a %d", texts[i], result, real, (double)single, count);
    }
    float first = 0, second = 0;
    const int result = unchecked_scan("1.2534", "%4f%g", &first, &second);
    LINE("%d: %g %g", result, (double)first, (double)second);
}

static void write_formats(pp_writer *out)
{
    print_sizes(out);
    print_fractions(out);
    scan_wholes(out);
    scan_fractions(out);
}

#endif
