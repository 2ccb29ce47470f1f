/* Packed recordings that are Ogg Vorbis, for every player's program but the GP2X's. stb_vorbis
 * decodes them: it is one header, so it compiles for any machine and a player installs nothing. */
#ifndef SOUND_VORBIS_VORBIS_H
#define SOUND_VORBIS_VORBIS_H

#include "sound/clip.h"

/* As clip_from_packed, but it takes streams too. */
clip *vorbis_clip_from_packed(const void *bytes, size_t length, pp_error *error);

#endif
