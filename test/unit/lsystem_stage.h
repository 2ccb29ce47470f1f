/* What the L-system tests share. Each result lasts until the next call of the same function. */
#ifndef TEST_LSYSTEM_STAGE_H
#define TEST_LSYSTEM_STAGE_H

#include "support/check.h"

#include <protoplay/format.h>
#include <protoplay/lsystem.h>

#include <math.h>
#include <stdlib.h>

#define assert_near(value, expected, slack) assert_true(fabs((value) - (expected)) <= (slack))

static inline const pp_lsystem *parsed(const char *text)
{
    static pp_lsystem *system;
    pp_lsystem_report report;
    pp_lsystem_free(system);
    system = pp_lsystem_parse(text, strlen(text), &report);
    if (!system)
        fail_msg("%d:%d: %s in\n%s", report.mistake.line, report.mistake.column,
                 report.mistake.message, text);
    return system;
}

typedef struct growing_text {
    char *bytes;
    size_t length, capacity;
} growing_text;

static inline bool append(void *user, const char *text, size_t length)
{
    growing_text *all = user;
    if (all->length + length >= all->capacity) {
        all->capacity = 2 * (all->length + length + 1);
        char *bytes = realloc(all->bytes, all->capacity);
        assert_non_null(bytes);
        all->bytes = bytes;
    }
    memcpy(all->bytes + all->length, text, length);
    all->bytes[all->length += length] = '\0';
    return true;
}

static inline const char *string_of(const char *text)
{
    static growing_text string;
    pp_lsystem_note mistake;
    string.length = 0;
    append(&string, "", 0);
    if (!pp_lsystem_string(parsed(text), NULL, append, &string, &mistake))
        fail_msg("%s in\n%s", mistake.message, text);
    return string.bytes;
}

/* "LINE:COLUMN: message" from parsing or drawing, or "" if all is well. */
static inline const char *mistake_in(const char *text)
{
    pp_lsystem_report report;
    pp_lsystem_extent extent;
    pp_lsystem *system = pp_lsystem_parse(text, strlen(text), &report);
    const bool is_good = system && pp_lsystem_bounds(system, NULL, &extent, &report.mistake);
    pp_lsystem_free(system);
    const pp_lsystem_note *note = &report.mistake;
    return is_good ? "" : pp_format("%d:%d: %s", note->line, note->column, note->message);
}

typedef struct drawing {
    const pp_lsystem_segment *segments;
    int count;
    pp_lsystem_extent extent;
} drawing;

static inline drawing drawing_of(const char *text)
{
    static growing_text segments;
    pp_lsystem_size size;
    pp_lsystem_extent extent = {0};
    segments.length = 0;
    pp_lsystem_walk *walk = pp_lsystem_walk_start(parsed(text), NULL, &size, NULL);
    assert_non_null(walk);
    for (pp_lsystem_slice slice; pp_lsystem_walk_next(walk, &slice);) {
        assert_int_equal(slice.order, extent.segments);
        pp_lsystem_extend(&extent, &slice);
        append(&segments, (const char *)slice.segments,
               (size_t)slice.segment_count * sizeof *slice.segments);
    }
    assert_true(pp_lsystem_walk_close(walk, NULL));
    assert_int_equal(size.segments, extent.segments);
    return (drawing){(const void *)segments.bytes, extent.segments, extent};
}

#endif
