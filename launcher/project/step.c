#include "step.h"

#include "files.h"
#include "hash.h"
#include "tree.h"

#include <protoplay/format.h>

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char text[PATH_SIZE + 16];
} side_file;

static side_file beside(const step *s, const char *ending)
{
    side_file path;
    snprintf(path.text, sizeof path.text, "%s%s", s->output, ending);
    return path;
}

bool builder_fail(builder *b, const char *why)
{
    buffer_print(&b->messages, "protoplay: %s\n", why);
    return false;
}

bool builder_write(builder *b, const char *path, const buffer *contents)
{
    buffer old = {0};
    const bool is_same =
        platform_read_file(path, &old, NULL) == FILE_READ && buffer_equals(&old, contents);
    buffer_free(&old);
    if (is_same)
        return true;
    /* Not synced, which is slow: a damaged one only differs next time. */
    FILE *file = fopen(path, "wbe");
    const bool written =
        file && (contents->length == 0 || fwrite(contents->bytes, contents->length, 1, file) == 1);
    return (file && fclose(file) == 0 && written) ||
           builder_fail(b, pp_format("%s: cannot write it: %s", path, strerror(errno)));
}

void step_for_source(step *s, const builder *b, const char *source, const char *object_name)
{
    *s = (step){0};
    path_join(s->output, b->work, object_name);
    buffer_append(&s->command, &b->tools->compiler);
    buffer_append(&s->command, &b->tools->compile_flags);
    WORDS_ADD(&s->command, "-MMD", "-MT", "object", "-MF", beside(s, ".d").text, "-c");
    /* So that it is not taken for an option. */
    if (source[0] == '-' || source[0] == '@')
        buffer_print(&s->command, "./");
    WORDS_ADD(&s->command, source);
    WORDS_ADD(&s->inputs, source);
}

/* Adds the names in a rule for make: "object: game.c my\ header.h \". */
static void add_prerequisites(buffer *names, const char *rule)
{
    bool in_name = false;
    for (const char *c = rule + strcspn(rule, " "); *c; c++) {
        const bool is_gap = *c == ' ' || *c == '\n' || (*c == '\\' && c[1] == '\n');
        if (is_gap && in_name)
            buffer_add_string(names, "");
        c += (*c == '\\' && (c[1] == ' ' || c[1] == '#')) || (*c == '$' && c[1] == '$');
        if (!is_gap)
            buffer_add(names, c, 1);
        in_name = !is_gap;
    }
    if (in_name)
        buffer_add_string(names, "");
}

/* What the record must say for the output to be up to date. Returns when an input last changed. */
static uint64_t describe(const step *s, builder *b, buffer *record)
{
    buffer names = {0}, rule = {0}, output = {0};
    if (platform_read_file(beside(s, ".d").text, &rule, NULL) == FILE_READ)
        add_prerequisites(&names, rule.bytes);
    buffer_append(&b->inputs, &names);
    buffer_append(&names, &s->inputs);
    WORDS_ADD(&output, s->output);
    uint64_t newest;
    buffer_print(record, "%016" PRIx64 " %016" PRIx64 " %016" PRIx64 "\n",
                 hash_bytes(s->command.bytes, s->command.length),
                 tree_stamp(b->folder, &names, NULL), tree_stamp(b->folder, &output, NULL));

    /* Only this builder writes in the work folder, and never during the step. */
    buffer outside = {0};
    for (const char *name = NULL; (name = buffer_next_string(&names, name));)
        if (!path_is_inside(name, b->work))
            buffer_add_string(&outside, name);
    tree_stamp(b->folder, &outside, &newest);
    buffer_free(&outside);
    buffer_free(&names);
    buffer_free(&rule);
    buffer_free(&output);
    return newest;
}

bool step_is_needed(const step *s, builder *b)
{
    buffer wanted = {0}, found = {0};
    describe(s, b, &wanted);
    const bool is_needed = platform_read_file(beside(s, ".made").text, &found, NULL) != FILE_READ ||
                           !buffer_equals(&found, &wanted);
    buffer_free(&wanted);
    buffer_free(&found);
    return is_needed;
}

bool step_start(step *s, builder *b)
{
    if (b->working)
        b->working(b->user);
    unlink(beside(s, ".made").text);
    buffer command = {0};
    buffer_append(&command, &s->command);
    WORDS_ADD(&command, "-o", beside(s, ".new").text);
    s->began = tree_clock();
    const int failure = program_start(&s->running, &command, b->folder);
    buffer_free(&command);
    return !failure || builder_fail(b, pp_format("%s cannot be started: %s", s->command.bytes,
                                                 strerror(failure)));
}

bool step_finish(step *s, builder *b)
{
    const size_t said_before = b->messages.length;
    bool well = program_finish(&s->running, &b->messages);
    if (!well && b->messages.length == said_before)
        builder_fail(b, pp_format("%s failed without a word", s->command.bytes));
    if (well && !platform_rename(beside(s, ".new").text, s->output))
        well = builder_fail(b, pp_format("%s: cannot write it: %s", s->output, strerror(errno)));
    buffer record = {0};
    /* A file that was saved meanwhile may have been read before or after. */
    if (describe(s, b, &record) < s->began && well)
        well = builder_write(b, beside(s, ".made").text, &record);
    buffer_free(&record);
    return well;
}

bool step_run(step *s, builder *b)
{
    return !step_is_needed(s, b) || (step_start(s, b) && step_finish(s, b));
}

void step_free(step *s)
{
    buffer_free(&s->command);
    buffer_free(&s->inputs);
}
