/* What buttons, axes and keys are called in replays, settings and on screen. */
#ifndef FORMATS_NAMES_H
#define FORMATS_NAMES_H

#include <protoplay/keys.h>
#include <protoplay/reader.h>

/* In the order of pp_button and pp_axis; each ends with NULL. */
extern const char *const button_names[];
extern const char *const axis_names[];

/* "a", "left-shift", or "key-135" for one without a name. It lasts as pp_format's results do. */
const char *key_name(int key);

/* Reads such a name. */
pp_key key_read(pp_reader *reader);

#endif
