#include "names.h"

#include <stdio.h>
#include <string.h>

static int lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

bool names_equal(const char *a, const char *b)
{
    while (*a && lower(*a) == lower(*b))
        a++, b++;
    return *a == *b;
}

bool names_beside(char path[NAMES_PATH_SIZE], const char *file, const char *name)
{
    const int folder = file && name[0] != '/' ? (int)(pp_file_name(file) - file) : 0;
    return snprintf(path, NAMES_PATH_SIZE, "%.*s%s", folder, folder ? file : "", name) <
           NAMES_PATH_SIZE;
}

static const char *skip_spaces(const char *text) { return text + strspn(text, " \t\r\n"); }

static int read_sign(const char **text)
{
    const char sign = **text;
    *text += sign == '-' || sign == '+';
    return sign == '-' ? -1 : 1;
}

/* Appends digits to `value`, and returns how many there were. */
static int read_digits(const char **text, double *value)
{
    int count = 0;
    for (; **text >= '0' && **text <= '9'; ++*text, count++)
        *value = *value * 10 + (**text - '0');
    return count;
}

bool names_number(const char *text, double *number)
{
    enum { MAX_DIGITS = 100, MAX_EXPONENT = 200 };
    text = skip_spaces(text);
    const int sign = read_sign(&text);
    double value = 0, exponent = 0;
    int decimals = 0, digits = read_digits(&text, &value);
    if (*text == '.' || *text == ',') {
        text++;
        digits += decimals = read_digits(&text, &value);
    }
    if (lower(*text) == 'e') {
        text++;
        const int exponent_sign = read_sign(&text);
        if (!read_digits(&text, &exponent))
            return false;
        exponent = exponent_sign * (exponent < MAX_EXPONENT ? exponent : MAX_EXPONENT);
    }
    if (digits == 0 || digits > MAX_DIGITS || *skip_spaces(text))
        return false;
    const int power = (int)exponent - decimals;
    double scale = 1;
    for (int i = 0; i < pp_abs(power); i++)
        scale *= 10;
    *number = sign * (power < 0 ? value / scale : value * scale);
    return true;
}

pp_fixed names_fixed(double number)
{
    return (pp_fixed)(number * PP_ONE + (number < 0 ? -0.5 : 0.5));
}
