#include "base/importer.h"
#include "clip.h"
#include "platform.h"

#include <protoplay/format.h>

#include <string.h>

/* A text whose ending says nothing is taken for a score. */
static bool is_score(const char *name, const pp_bytes *file)
{
    const asset_form form = importer_of(name, file)->form;
    if (form != FORM_OTHER)
        return form != FORM_RECORDING;
    const uint8_t *bytes = file->data;
    const bool is_utf16 = file->length >= 2 && bytes[0] >= 0xfe && bytes[1] >= 0xfe;
    return !importer_knows_ending(name) &&
           (is_utf16 || file->length == 0 || !memchr(bytes, 0, file->length));
}

clip *clip_load(const char *name, const void *bytes, size_t length,
                void (*warn)(void *user, const char *message), pp_error *error)
{
    if (is_score(name, &(pp_bytes){bytes, (uint32_t)length}))
        return clip_from_text(name, bytes, length, warn, error);
    pp_error why;
    clip *sound = platform_decode_sound(name, bytes, length, &why);
    if (!sound)
        pp_fail(error, "%s: %s", name, why.message);
    return sound;
}
