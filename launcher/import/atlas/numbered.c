#include "numbered.h"

#include <protoplay/format.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    int stem_length; /* of the name before its number and whatever sets that off */
    long number;
    int frame;
} numbered;

static bool split(const char *name, numbered *result)
{
    const char *dot = strrchr(name, '.');
    const char *end = dot && isalpha((unsigned char)dot[1]) ? dot : name + strlen(name);
    if (end > name && end[-1] == ')')
        end--;
    const char *start = end;
    while (start > name && isdigit((unsigned char)start[-1]))
        start--;
    result->number = strtol(start, NULL, 10);
    const bool has_number = start < end;
    while (start > name && strchr(" _-./:(", start[-1]))
        start--;
    result->name = name;
    result->stem_length = (int)(start - name);
    return has_number && start > name && result->stem_length <= PPI_MAX_SPRITE_NAME;
}

static int compare_stems(const numbered *a, const numbered *b)
{
    if (a->stem_length != b->stem_length)
        return a->stem_length - b->stem_length;
    return memcmp(a->name, b->name, (size_t)a->stem_length);
}

static int in_order(const void *first, const void *second)
{
    const numbered *a = first, *b = second;
    const int stems = compare_stems(a, b);
    if (stems)
        return stems;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return a->frame - b->frame;
}

void atlas_add_numbered_animations(sprite_draft *draft)
{
    numbered *all = must_alloc((size_t)draft->count * sizeof *all);
    int *frames = must_alloc((size_t)draft->count * sizeof *frames);
    int count = 0;
    for (int i = 0; i < draft->count; i++)
        if (split(draft->pieces[i].name, &all[count]))
            all[count++].frame = i;
    qsort(all, (size_t)count, sizeof *all, in_order);
    /* Nobody asked for these, so those past the limit on animations are no mistake. */
    for (int first = 0, end = 0; first < count; first = end) {
        for (; end < count && compare_stems(&all[first], &all[end]) == 0; end++)
            frames[end] = all[end].frame;
        char stem[PPI_MAX_SPRITE_NAME + 1] = "";
        memcpy(stem, all[first].name, (size_t)all[first].stem_length);
        draft_add_animation(draft, stem, frames + first, end - first, NULL);
    }
    free(frames);
    free(all);
}
