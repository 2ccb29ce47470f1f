/* An exported sheet, and the .cfg that makes it a sprite. */
#include <protoplay/debug.h>
#include <protoplay/files.h>
#include <protoplay/format.h>
#include <protoplay/sprite.h>
#include <protoplay/writer.h>

#include <string.h>

enum { LINES = 4 };

static bool is_an_export(const char *text)
{
    int lines = 0;
    for (const char *c = text; (c = strchr(c, '\n')); c++)
        lines++;
    return lines == LINES && strstr(text, "\nanimation play fps ");
}

/* Nobody is asked about the .cfg, so one that is more than an earlier export's is kept. */
static bool keep_old(const char *path, pp_error *message)
{
    size_t length = 0;
    char *old = pp_read_file(path, &length, NULL);
    bool is_safe = length == 0 || is_an_export(old);
    if (!is_safe) {
        pp_writer copy = {0};
        pp_write_text(&copy, "%s.old", path);
        is_safe = copy.failed ? pp_fail(message, "there is not enough memory")
                              : pp_write_file(copy.bytes, old, length, message);
        if (is_safe)
            pp_fail(message, "what was in %s is now in %s", pp_file_name(path),
                    pp_file_name(copy.bytes));
        pp_free(copy.bytes);
    }
    pp_free(old);
    return is_safe;
}

static void describe(pp_writer *out, const char *name, const pp_sheet_layout *layout)
{
    const char *quote = strpbrk(name, "\"# \t") ? "\"" : "";
    pp_write_text(out, "image %s", quote);
    for (; *name; name++)
        pp_write_text(out, "%c%s", *name, *name == '"' ? "\"" : "");
    pp_write_text(out, "%s\nframe %d %d\norigin %d %d\nanimation play fps %d%s frames 0-%d\n",
                  quote, (int)layout->frame.x, (int)layout->frame.y, (int)layout->origin.x,
                  (int)layout->origin.y, layout->fps, layout->once ? " once" : "",
                  layout->frames - 1);
}

bool pp_write_sheet(const char *path, const void *image, size_t length,
                    const pp_sheet_layout *layout, pp_error *message)
{
    const char *name = pp_file_name(path), *dot = strrchr(name, '.');
    if (strpbrk(name, "\r\n"))
        return pp_fail(message, "%s: a .cfg cannot hold a name with a line break", path);
    pp_writer cfg = {0}, text = {0};
    pp_write_bytes(&cfg, path, dot ? (size_t)(dot - path) : strlen(path));
    pp_write_text(&cfg, ".cfg");
    describe(&text, name, layout);
    if (message)
        message->message[0] = '\0';
    const bool is_written = cfg.failed || text.failed
                                ? pp_fail(message, "there is not enough memory")
                                : pp_may_replace_file(cfg.bytes, PP_SPRITE_VERSION, message) &&
                                      pp_write_file(path, image, length, message) &&
                                      keep_old(cfg.bytes, message) &&
                                      pp_write_file(cfg.bytes, text.bytes, text.length, message);
    pp_free(cfg.bytes);
    pp_free(text.bytes);
    return is_written;
}
