/* The part of printf that this newlib was built without: the sizes hh, j, t and z, %a, %F, %ls,
 * the ' flag and numbered arguments. It would print such a directive's letters and then take every
 * later argument for the wrong one.
 *
 * link.flags sends newlib's own calls of its two formatters here, so this holds for the whole
 * family. A format that needs none of it goes straight on. Any other is handed to newlib one
 * directive at a time, in words that it knows. */
#include "directive.h"

#include <protoplay/fixed.h>

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

typedef int formatter(struct _reent *reent, FILE *file, const char *format, va_list arguments);

typedef struct output {
    formatter *newlib;
    struct _reent *reent;
    FILE *file;
    int count; /* negative once it has failed */
} output;

enum { LEFT = 1, PLUS = 2, SPACE = 4, ALTERNATE = 8, ZEROS = 16, GROUPED = 32 };
static const char flag_letters[] = "-+ #0'"; /* in the order of those bits */

/* A width or a precision: a number, or else the argument that has it. Arguments count from 1. */
typedef struct amount {
    int value, argument;
} amount;

typedef struct directive {
    unsigned flags;
    amount width, precision;
    argument_size size;
    char letter;
    int argument; /* 0 if it takes none */
    bool is_numbered;
} directive;

typedef enum value_type { AS_INT, AS_LONG_LONG, AS_DOUBLE, AS_POINTER } value_type;

typedef struct value {
    value_type type;
    union {
        long long whole;
        double real;
        void *pointer;
    };
} value;

/* ---- Reading a format ---- */

static amount read_amount(const char **text, int *taken)
{
    if (**text != '*')
        return (amount){.value = directive_read_number(text)};
    ++*text;
    const int numbered = directive_read_place(text);
    return (amount){.argument = numbered ? numbered : ++*taken};
}

/* `text` is after the '%'. `taken` counts the arguments so far. */
static directive read_directive(const char **text, int *taken)
{
    directive d = {.argument = directive_read_place(text), .precision.value = -1};
    d.is_numbered = d.argument > 0;
    for (const char *flag; **text && (flag = strchr(flag_letters, **text)) != NULL; ++*text)
        d.flags |= 1u << (flag - flag_letters);
    d.width = read_amount(text, taken);
    if (**text == '.') {
        ++*text;
        d.precision = read_amount(text, taken);
    }
    d.size = directive_read_size(text);
    d.letter = **text;
    *text += d.letter != '\0';
    if (!directive_is_one_of(d.letter, "diouxXcspnaAeEfFgG"))
        d.argument = 0;
    else if (!d.is_numbered)
        d.argument = ++*taken;
    return d;
}

/* Games format in every frame, so this is a quick look, which may say yes in vain. */
static bool needs_help(const char *text)
{
    for (bool in_directive = false; *text; text++) {
        if (!in_directive) {
            in_directive = *text == '%';
            continue;
        }
        if (*text == 'l' && (text[1] == 's' || text[1] == 'c'))
            return true;
        if ((*text >= '*' && *text <= '9') || *text == 'l' || *text == ' ' || *text == '#')
            continue;
        if (!directive_is_one_of(*text, "dsuxXcif%gopeEG"))
            return true;
        in_directive = false;
    }
    return false;
}

static value_type type_of(const directive *d)
{
    if (directive_is_one_of(d->letter, "aAeEfFgG"))
        return AS_DOUBLE; /* a long double is no longer */
    if (directive_is_one_of(d->letter, "spn"))
        return AS_POINTER;
    return d->size == SIZE_64_BITS ? AS_LONG_LONG : AS_INT;
}

/* Returns the number of arguments. With `values`, it notes their types there. */
static int survey(const char *text, value *values)
{
    int taken = 0, count = 0;
    while ((text = strchr(text, '%')) != NULL) {
        text++;
        const directive d = read_directive(&text, &taken);
        count = pp_max(pp_max(count, d.argument), pp_max(d.width.argument, d.precision.argument));
        if (values)
            values[d.argument].type = type_of(&d);
    }
    return count;
}

/* ---- Printing ---- */

static void emit(output *out, const char *format, ...)
{
    if (out->count < 0)
        return;
    va_list arguments;
    va_start(arguments, format);
    const int count = out->newlib(out->reent, out->file, format, arguments);
    va_end(arguments);
    out->count = count < 0 ? count : out->count + count;
}

static void emit_zeros(output *out, int count)
{
    if (count > 0)
        emit(out, "%0*d", count, 0);
}

/* Spaces fill the width on one side. `flags` is LEFT for the call that comes after the text. */
static void pad(output *out, const directive *d, unsigned flags, int length)
{
    if ((d->flags & LEFT) == flags && d->width.value > length)
        emit(out, "%*s", d->width.value - length, "");
}

/* As the "C" locale of a desktop does: what is not ASCII is an error. */
static void print_wide(output *out, const directive *d, const wchar_t *text, int most)
{
    int length = 0;
    for (; length != most && text[length]; length++) {
        if (text[length] > 0x7f) {
            errno = EILSEQ;
            out->count = -1;
        }
    }
    pad(out, d, 0, length);
    for (int i = 0; i < length; i++)
        emit(out, "%c", (int)text[i]);
    pad(out, d, LEFT, length);
}

static const char *sign_of(const directive *d, bool is_negative)
{
    if (is_negative)
        return "-";
    if (d->flags & PLUS)
        return "+";
    return d->flags & SPACE ? " " : "";
}

enum { FRACTION_BITS = 52, FRACTION_DIGITS = 13, EXPONENT_BIAS = 1023, NOT_FINITE = 0x7ff };

/* Drops hexadecimal digits, and rounds a tie to the even one. */
static uint64_t round_to_digits(uint64_t significand, int digits)
{
    const int dropped = 4 * (FRACTION_DIGITS - digits);
    if (dropped == 0)
        return significand;
    const uint64_t half = UINT64_C(1) << (dropped - 1);
    return (significand + half - 1 + (significand >> dropped & 1)) >> dropped;
}

static void print_hexadecimal(output *out, const directive *d, uint64_t bits)
{
    const int biased = (int)(bits >> FRACTION_BITS & NOT_FINITE);
    const uint64_t one = UINT64_C(1) << FRACTION_BITS;
    uint64_t significand = (bits & (one - 1)) | (biased ? one : 0);
    const int exponent = significand ? pp_max(biased, 1) - EXPONENT_BIAS : 0;

    int digits = pp_min(d->precision.value, FRACTION_DIGITS);
    if (digits < 0)
        for (digits = 0; (significand << 4 * digits & (one - 1)) != 0;)
            digits++;
    significand = round_to_digits(significand, digits);
    const int more_zeros = pp_max(d->precision.value - digits, 0);

    const bool is_upper = d->letter == 'A';
    const char *sign = sign_of(d, bits >> 63), *point = digits || d->flags & ALTERNATE ? "." : "";
    const char *alphabet = is_upper ? "0123456789ABCDEF" : "0123456789abcdef";
    char figures[FRACTION_DIGITS + 2] = "", ending[16];
    for (int i = digits; i >= 0; i--, significand >>= 4)
        figures[i] = alphabet[significand & 15];
    snprintf(ending, sizeof ending, "%c%+d", is_upper ? 'P' : 'p', exponent);
    int length =
        (int)(strlen(sign) + 2 + strlen(figures) + strlen(point) + strlen(ending)) + more_zeros;
    const int zeros = (d->flags & (ZEROS | LEFT)) == ZEROS ? pp_max(d->width.value - length, 0) : 0;
    length += zeros;

    pad(out, d, 0, length);
    emit(out, "%s%s", sign, is_upper ? "0X" : "0x");
    emit_zeros(out, zeros);
    emit(out, "%c%s%s", figures[0], point, figures + 1);
    emit_zeros(out, more_zeros);
    emit(out, "%s", ending);
    pad(out, d, LEFT, length);
}

enum { PLAIN_SIZE = 16 };

/* The same directive for newlib, which takes its width and its precision as arguments. */
static const char *plain(char text[PLAIN_SIZE], const directive *d, const char *size, char letter)
{
    char *end = text;
    *end++ = '%';
    for (unsigned i = 0; 1u << i < GROUPED; i++)
        if (d->flags & 1u << i)
            *end++ = flag_letters[i];
    snprintf(end, PLAIN_SIZE - (size_t)(end - text), "*.*%s%c", size, letter);
    return text;
}

static void print_real(output *out, const directive *d, double real)
{
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    const bool is_finite = (bits >> FRACTION_BITS & NOT_FINITE) != NOT_FINITE;
    char text[PLAIN_SIZE], letter = d->letter;
    if (is_finite && (letter == 'a' || letter == 'A')) {
        print_hexadecimal(out, d, bits);
        return;
    }
    /* The rest differ from what newlib has only in the case of "inf" and "nan". */
    if (letter == 'a' || (letter == 'F' && is_finite))
        letter = 'f';
    else if (letter == 'A' || letter == 'F')
        letter = 'E';
    emit(out, plain(text, d, "", letter), d->width.value, d->precision.value, real);
}

static void print_whole(output *out, const directive *d, long long whole)
{
    const bool is_signed = d->letter == 'd' || d->letter == 'i';
    switch (d->size) {
    case SIZE_8_BITS: whole = is_signed ? (long long)(int8_t)whole : (uint8_t)whole; break;
    case SIZE_16_BITS: whole = is_signed ? (long long)(int16_t)whole : (uint16_t)whole; break;
    case SIZE_64_BITS: break;
    default: whole = is_signed ? whole : (uint32_t)whole; break;
    }
    char text[PLAIN_SIZE];
    emit(out, plain(text, d, "ll", d->letter), d->width.value, d->precision.value, whole);
}

static void print_directive(output *out, directive d, const value *values)
{
    if (d.width.argument)
        d.width.value = (int)values[d.width.argument].whole;
    if (d.precision.argument)
        d.precision.value = pp_max((int)values[d.precision.argument].whole, -1);
    if (d.width.value < 0) {
        d.flags |= LEFT;
        d.width.value = -d.width.value;
    }
    const value *v = &values[d.argument];
    char text[PLAIN_SIZE];
    if (!d.argument)
        emit(out, d.letter == '%' ? "%%" : "%%%.1s", &d.letter);
    else if (v->type == AS_DOUBLE)
        print_real(out, &d, v->real);
    else if (d.letter == 'n')
        directive_store(v->pointer, d.size, out->count);
    else if (d.letter == 's' && d.size == SIZE_LONG && v->pointer)
        print_wide(out, &d, v->pointer, d.precision.value);
    else if (d.letter == 'c' && d.size == SIZE_LONG && v->whole)
        print_wide(out, &d, &(wchar_t){(wchar_t)v->whole}, 1);
    else if (v->type == AS_POINTER)
        emit(out, plain(text, &d, "", d.letter), d.width.value, d.precision.value, v->pointer);
    else if (d.letter == 'c')
        emit(out, plain(text, &d, "", 'c'), d.width.value, -1, (int)v->whole);
    else
        print_whole(out, &d, v->whole);
}

static int print(output out, const char *format, va_list arguments)
{
    /* On the stack, since printf must work when the heap is full or broken. */
    const int count = survey(format, NULL);
    value *values = __builtin_alloca(((size_t)count + 1) * sizeof *values);
    memset(values, 0, ((size_t)count + 1) * sizeof *values);
    survey(format, values);
    for (value *v = values + 1; v <= values + count; v++) {
        switch (v->type) {
        case AS_INT: v->whole = va_arg(arguments, int); break;
        case AS_LONG_LONG: v->whole = va_arg(arguments, long long); break;
        case AS_DOUBLE: v->real = va_arg(arguments, double); break;
        case AS_POINTER: v->pointer = va_arg(arguments, void *); break;
        }
    }
    for (int taken = 0;;) {
        const size_t length = strcspn(format, "%");
        emit(&out, "%.*s", (int)length, format);
        if (!format[length])
            return out.count;
        format += length + 1;
        print_directive(&out, read_directive(&format, &taken), values);
    }
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the names are the linker's */
formatter __real__svfprintf_r, __wrap__svfprintf_r, __real__vfprintf_r, __wrap__vfprintf_r;
int __wrap_vfprintf(FILE *file, const char *format, va_list arguments);

/* For strings. */
int __wrap__svfprintf_r(struct _reent *reent, FILE *file, const char *format, va_list arguments)
{
    if (!needs_help(format))
        return __real__svfprintf_r(reent, file, format, arguments);
    return print((output){__real__svfprintf_r, reent, file, 0}, format, arguments);
}

/* For files. */
int __wrap__vfprintf_r(struct _reent *reent, FILE *file, const char *format, va_list arguments)
{
    if (!needs_help(format))
        return __real__vfprintf_r(reent, file, format, arguments);
    return print((output){__real__vfprintf_r, reent, file, 0}, format, arguments);
}

/* newlib's is in one object with _vfprintf_r, where the linker cannot come between them. */
int __wrap_vfprintf(FILE *file, const char *format, va_list arguments)
{
    return __wrap__vfprintf_r(_REENT, file, format, arguments);
}
/* NOLINTEND(bugprone-reserved-identifier) */
