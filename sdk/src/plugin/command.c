#include "command_words.h"

#include "../core/formatting.h"
#include "../core/spelling.h"

#include <protoplay/format.h>
#include <protoplay/reader.h>
#include <protoplay/run.h>

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WRONG_USAGE = 2 };

void pp_command_fail(pp_command *command, const char *format, ...)
{
    if (command->failed)
        return;
    va_list arguments;
    va_start(arguments, format);
    ppi_set_error(&command->error, format, arguments);
    va_end(arguments);
    command->failed = true;
}

void pp_option_expected(pp_command *command, const char *what)
{
    if (command->value)
        pp_command_fail(command, "%s: expected %s, not \"%.100s\"", command->option, what,
                        command->value);
}

bool pp_command_finish(pp_command *command, const char *id)
{
    if (!command->failed)
        return true;
    pp_log_error("%s\nSee: protoplay %s --help", command->error.message, id);
    pp_quit(WRONG_USAGE);
    return false;
}

/* ---- Options ---- */

static const char *take_word(pp_command *command)
{
    const char *word = command->words ? command->words[command->next] : pp_argument(command->next);
    command->next += word != NULL;
    return word;
}

int ppi_next_word(pp_command *command, const char *const *names, int valued)
{
    const char *word = command->word = command->failed ? NULL : take_word(command);
    if (!word)
        return PPI_NO_MORE_WORDS;
    if (word[0] != '-')
        return PPI_PLAIN_WORD;
    for (int i = 0; names[i]; i++) {
        const size_t length = strlen(names[i]);
        if (strncmp(word, names[i], length) != 0 ||
            (word[length] && (i >= valued || (word[length] != '=' && length > strlen("-n")))))
            continue;
        command->option = names[i];
        command->attached = word[length] ? word + length + (word[length] == '=') : NULL;
        command->option_count++;
        return i;
    }
    return PPI_UNKNOWN_OPTION;
}

const char *ppi_option_value(pp_command *command)
{
    command->value = command->attached ? command->attached : take_word(command);
    command->attached = NULL;
    return command->value;
}

int pp_next_option(pp_command *command, const char *const *names)
{
    if (command->attached)
        pp_command_fail(command, "%s takes no value", command->option);
    int found;
    while ((found = ppi_next_word(command, names, INT_MAX)) == PPI_PLAIN_WORD) {
        if (command->file)
            pp_command_fail(command, "expected one file, not both %s and %s", command->file,
                            command->word);
        command->file = command->word;
    }
    if (found != PPI_UNKNOWN_OPTION)
        return found;
    const char *word = command->word;
    const char *name = pp_format("%.*s", pp_min((int)strcspn(word, "="), 100), word);
    pp_command_fail(command, "unknown option %s%s", name,
                    names[0] ? pp_format("; did you mean %s?", ppi_nearest_word(name, names)) : "");
    return -1;
}

const char *pp_option_text(pp_command *command)
{
    if (!ppi_option_value(command))
        pp_command_fail(command, "%s needs a value", command->option);
    return command->failed || !command->value ? "" : command->value;
}

/* ---- Values. They are spelt as in files, so the reader judges them and says what it wanted. ----
 */

/* What would be a comment or a quotation in a file is no part of a value. */
static pp_reader *start_value(pp_reader *reader, const char *text, size_t length)
{
    const bool is_word = length > 0 && strcspn(text, "#\" \t\r\n") >= length;
    pp_reader_start(reader, "", is_word ? text : "?", is_word ? length : 1, 1);
    pp_read_line(reader);
    return reader;
}

static pp_reader *start_whole_value(pp_command *command, pp_reader *reader)
{
    const char *text = pp_option_text(command);
    return start_value(reader, text, strlen(text));
}

static void finish_value(pp_command *command, const pp_reader *reader)
{
    if (!reader->failed)
        return;
    const char *what = strstr(reader->error.message, "expected ");
    what = what ? what + strlen("expected ") : "another value";
    const char *end = strstr(what, ", found ");
    pp_option_expected(command, end ? pp_format("%.*s", (int)(end - what), what) : what);
}

int32_t pp_option_int(pp_command *command, int32_t low, int32_t high)
{
    pp_reader reader;
    const int32_t value = pp_read_int(start_whole_value(command, &reader), low, high);
    finish_value(command, &reader);
    return value;
}

pp_fixed pp_option_fixed(pp_command *command, pp_fixed low, pp_fixed high)
{
    pp_reader reader;
    const pp_fixed value = pp_read_fixed(start_whole_value(command, &reader), low, high);
    finish_value(command, &reader);
    return value;
}

int pp_option_choice(pp_command *command, const char *const *choices)
{
    pp_reader reader;
    const int chosen = pp_read_choice(start_whole_value(command, &reader), choices);
    finish_value(command, &reader);
    return chosen;
}

pp_color pp_option_color(pp_command *command)
{
    static const struct {
        const char *name;
        pp_color color;
    } named[] = {{"none", 0}, {"black", PP_RGB(0, 0, 0)}, {"white", PP_RGB(255, 255, 255)}};
    const char *text = pp_option_text(command);
    for (int i = 0; i < PP_COUNT(named); i++) {
        const char *rest = ppi_skip_prefix(text, named[i].name);
        if (rest && !*rest)
            return named[i].color;
    }
    text += text[0] == '#';
    if (strlen(text) == 6 && strspn(text, "0123456789abcdefABCDEF") == 6)
        return PP_RGB(0, 0, 0) | (pp_color)strtoul(text, NULL, 16);
    pp_option_expected(command, "RRGGBB, black, white or none");
    return 0;
}

pp_vec pp_option_size(pp_command *command, int32_t most)
{
    pp_reader reader;
    const char *text = pp_option_text(command), *cross = text + strcspn(text, "xX");
    pp_vec size = {pp_read_int(start_value(&reader, text, (size_t)(cross - text)), 1, most), 0};
    if (*cross && !reader.failed)
        size.y = pp_read_int(start_value(&reader, cross + 1, strlen(cross + 1)), 1, most);
    if (reader.failed)
        pp_option_expected(command,
                           pp_format("a size such as 64 or 64x48, up to %ld a side", (long)most));
    return size;
}

static bool read_coordinate(const char *text, size_t length, pp_fixed *value)
{
    pp_reader reader;
    *value = pp_read_fixed(start_value(&reader, text, length), -PP_FIXED_MAX, PP_FIXED_MAX);
    return !reader.failed;
}

pp_vec pp_option_point(pp_command *command)
{
    const char *text = pp_option_text(command), *comma = strchr(text, ',');
    pp_vec point;
    if (comma && !strchr(comma + 1, ',') &&
        read_coordinate(text, (size_t)(comma - text), &point.x) &&
        read_coordinate(comma + 1, strlen(comma + 1), &point.y))
        return point;
    pp_option_expected(command, "a place such as 20,8");
    return (pp_vec){0, 0};
}
