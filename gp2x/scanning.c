/* The part of scanf that this newlib was built without: the sizes hh, j, t and z, %a, %F, numbered
 * arguments and hexadecimal fractions. As in printing.c, link.flags sends the whole family here,
 * and newlib is handed one directive at a time. */
#include "directive.h"

#include <protoplay/fixed.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int scanner(struct _reent *reent, FILE *file, const char *format, va_list arguments);

typedef enum outcome { MATCHED, MISMATCHED, INPUT_ENDED } outcome;

typedef struct input {
    scanner *newlib;
    struct _reent *reent;
    FILE *file;
    int count; /* of the bytes that have been taken */
} input;

typedef struct directive {
    int place, width; /* 0 for none */
    bool is_skipped;
    argument_size size;
    const char *letters; /* the conversion's one, or a set with its brackets */
    int length;
} directive;

static int call_newlib(const input *in, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int result = in->newlib(in->reent, in->file, format, arguments);
    va_end(arguments);
    return result;
}

/* `format` ends in %n, and before that stores in `variable` unless it is NULL. */
static outcome take(input *in, const char *format, void *variable)
{
    int count = -1;
    const int result =
        variable ? call_newlib(in, format, variable, &count) : call_newlib(in, format, &count);
    if (count < 0)
        return result == EOF ? INPUT_ENDED : MISMATCHED;
    in->count += count;
    return MATCHED;
}

/* ---- Fractions ---- */

/* As long as the exact decimals of the smallest double. */
typedef struct numeral {
    char text[1100];
    int length, most;
} numeral;

/* Takes up to so many characters of a set. Returns whether there were any. */
static bool take_some(input *in, numeral *n, const char *set, int most)
{
    most = pp_min(most, n->most - n->length);
    char format[32];
    snprintf(format, sizeof format, "%%%d[%s]%%n", most, set);
    const int before = in->count;
    if (most == 0 || take(in, format, n->text + n->length) != MATCHED)
        return false;
    n->length += in->count - before;
    return true;
}

static void take_figures(input *in, numeral *n)
{
    const bool is_hexadecimal = take_some(in, n, "0", 1) && take_some(in, n, "xX", 1);
    const char *digits = is_hexadecimal ? "0-9a-fA-F" : "0-9";
    take_some(in, n, digits, n->most);
    if (take_some(in, n, ".", 1))
        take_some(in, n, digits, n->most);
    if (strpbrk(n->text, "0123456789") && take_some(in, n, is_hexadecimal ? "pP" : "eE", 1)) {
        take_some(in, n, "-+", 1);
        take_some(in, n, "0-9", n->most);
    }
}

static bool take_word(input *in, numeral *n, const char *lower_case)
{
    while (*lower_case &&
           take_some(in, n, (const char[]){*lower_case, (char)(*lower_case - 'a' + 'A'), '\0'}, 1))
        lower_case++;
    return !*lower_case;
}

static outcome take_real(input *in, const directive *d, void *variable)
{
    numeral n = {.most = sizeof n.text - 1};
    if (d->width > 0)
        n.most = pp_min(n.most, d->width);
    take(in, " %n", NULL);
    take_some(in, &n, "-+", 1);
    const int sign_length = n.length;
    take_figures(in, &n);
    if (n.length == sign_length && take_word(in, &n, "inf"))
        take_word(in, &n, "inity");
    if (n.length == sign_length)
        take_word(in, &n, "nan");

    char *end;
    const double real = strtod(n.text, &end);
    if (end == n.text)
        return n.length == 0 && feof(in->file) ? INPUT_ENDED : MISMATCHED;
    if (variable && d->size == SIZE_32_BITS)
        *(float *)variable = (float)real;
    else if (variable)
        *(double *)variable = real;
    return MATCHED;
}

/* ---- A format ---- */

/* `text` is after the '%'. */
static directive read_directive(const char **text)
{
    directive d = {.place = directive_read_place(text)};
    d.is_skipped = **text == '*';
    *text += strspn(*text, "*'");
    d.width = directive_read_number(text);
    d.size = directive_read_size(text);
    d.letters = *text;
    if (**text == '[') {
        /* A ']' that comes first is one of the set. */
        *text += 1 + ((*text)[1] == '^');
        *text += **text == ']';
        *text += strcspn(*text, "]");
    }
    *text += **text != '\0';
    d.length = (int)(*text - d.letters);
    return d;
}

static outcome take_directive(input *in, const directive *d, void *variable)
{
    if (directive_is_one_of(d->letters[0], "aAeEfFgG"))
        return take_real(in, d, variable);
    if (d->letters[0] == 'n') {
        if (variable)
            directive_store(variable, d->size, in->count);
        return MATCHED;
    }
    if (d->letters[0] == '%')
        return take(in, " %%%n", NULL);
    if (!directive_is_one_of(d->letters[0], "diouxXcsp["))
        return MISMATCHED;

    const bool is_whole = directive_is_one_of(d->letters[0], "diouxX");
    const char *size = d->size == SIZE_LONG ? "l" : "";
    const size_t room = (size_t)d->length + 24;
    char *format = __builtin_alloca(room);
    snprintf(format, room, "%%%s%.0d%s%.*s%%n", variable ? "" : "*", d->width,
             is_whole ? "ll" : size, d->length, d->letters);
    if (!is_whole || !variable)
        return take(in, format, variable);
    long long whole = 0;
    const outcome result = take(in, format, &whole);
    if (result == MATCHED)
        directive_store(variable, d->size, whole);
    return result;
}

static void *variable_at(int place, va_list arguments)
{
    va_list rest;
    va_copy(rest, arguments);
    void *variable = NULL;
    while (place-- > 0)
        variable = va_arg(rest, void *);
    va_end(rest);
    return variable;
}

static int scan(input in, const char *format, va_list arguments)
{
    int taken = 0, assigned = 0;
    outcome result = MATCHED;
    while (*format && result == MATCHED) {
        const char first = *format++;
        if (first != '%') {
            result = take(&in, (const char[]){first, '%', 'n', '\0'}, NULL);
            continue;
        }
        const directive d = read_directive(&format);
        void *variable = NULL;
        if (!d.is_skipped && d.letters[0] != '%')
            variable = variable_at(d.place ? d.place : ++taken, arguments);
        result = take_directive(&in, &d, variable);
        assigned += result == MATCHED && variable && d.letters[0] != 'n';
    }
    return result == INPUT_ENDED && assigned == 0 ? EOF : assigned;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the names are the linker's */
scanner __real___ssvfscanf_r, __wrap___ssvfscanf_r, __real__vfscanf_r, __wrap__vfscanf_r;
scanner __wrap___svfscanf_r __attribute__((alias("__wrap__vfscanf_r")));
int __wrap_vfscanf(FILE *file, const char *format, va_list arguments);

/* For strings. */
int __wrap___ssvfscanf_r(struct _reent *reent, FILE *file, const char *format, va_list arguments)
{
    return scan((input){__real___ssvfscanf_r, reent, file, 0}, format, arguments);
}

/* For files. */
int __wrap__vfscanf_r(struct _reent *reent, FILE *file, const char *format, va_list arguments)
{
    return scan((input){__real__vfscanf_r, reent, file, 0}, format, arguments);
}

int __wrap_vfscanf(FILE *file, const char *format, va_list arguments)
{
    return __wrap__vfscanf_r(_REENT, file, format, arguments);
}
/* NOLINTEND(bugprone-reserved-identifier) */
