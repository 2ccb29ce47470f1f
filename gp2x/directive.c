#include "directive.h"

#include <protoplay/fixed.h>

#include <string.h>

int directive_read_number(const char **text)
{
    int number = 0;
    for (; **text >= '0' && **text <= '9'; ++*text)
        number = pp_min(number, INT32_MAX / 10 - 1) * 10 + (**text - '0');
    return number;
}

int directive_read_place(const char **text)
{
    const char *after = *text;
    const int place = directive_read_number(&after);
    if (*after != '$')
        return 0;
    *text = after + 1;
    return place;
}

argument_size directive_read_size(const char **text)
{
    static const struct {
        const char *letters;
        argument_size size;
    } sizes[] = {{"hh", SIZE_8_BITS}, {"h", SIZE_16_BITS}, {"ll", SIZE_64_BITS},
                 {"l", SIZE_LONG},    {"j", SIZE_64_BITS}, {"L", SIZE_64_BITS},
                 {"z", SIZE_32_BITS}, {"t", SIZE_32_BITS}};
    for (int i = 0; i < PP_COUNT(sizes); i++) {
        const size_t length = strlen(sizes[i].letters);
        if (strncmp(*text, sizes[i].letters, length) == 0) {
            *text += length;
            return sizes[i].size;
        }
    }
    return SIZE_32_BITS;
}

bool directive_is_one_of(char letter, const char *letters)
{
    while (*letters && *letters != letter)
        letters++;
    return *letters != '\0';
}

void directive_store(void *variable, argument_size size, long long whole)
{
    switch (size) {
    case SIZE_8_BITS: *(int8_t *)variable = (int8_t)whole; break;
    case SIZE_16_BITS: *(int16_t *)variable = (int16_t)whole; break;
    case SIZE_64_BITS: *(int64_t *)variable = whole; break;
    default: *(int32_t *)variable = (int32_t)whole; break;
    }
}
