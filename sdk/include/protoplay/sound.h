/* Sound effects and music, by asset name: a recording, a tracker module, a sound from sfxr, or a
 * .sound file for the synthesiser (docs/sound.md). Sounds start once the tick has ended well, and
 * never from render. A loop obeys the loop points in its file.
 *
 * Volume runs from 0 to 100. Pitch is a percentage from 10 to 800: 200 is an octave up and twice as
 * fast. Pan runs from -100, left, to 100. Values beyond these are clamped. */
#ifndef PROTOPLAY_SOUND_H
#define PROTOPLAY_SOUND_H

#include "abi.h"
#include "fixed.h"

PPI_BEGIN_C

/* Plays a sound once, at volume 100, pitch 100 and pan 0, or as given. When too many play at once
 * the oldest gives way. */
void pp_play(const char *name);
void pp_play_with(const char *name, int volume, int pitch, int pan);

/* Plays a sound once on a channel, 0 to PP_CHANNELS - 1, in place of what was there. */
void pp_play_on(int channel, const char *name, int volume, int pitch, int pan);

/* Loops a sound on a channel. If it is looping there already, it goes on with the new values, so
 * this may be called every tick. */
void pp_loop_on(int channel, const char *name, int volume, int pitch, int pan);

/* Change or end what plays on a channel. */
void pp_adjust_channel(int channel, int volume, int pitch, int pan);
void pp_stop_channel(int channel);

/* Loops music, fading from what played before over `fade_ticks`. If it is playing already, it goes
 * on and fades to the new volume, so this too may be called every tick. */
void pp_play_music(const char *name, int volume, int fade_ticks);

/* Fades the music out. */
void pp_stop_music(int fade_ticks);

/* How far the music has come since it started, counting on through its loops; 0 without music. It
 * is worked out from ticks, so a replay gets the same, and once a game has asked, what is heard is
 * kept in step with it. pp_floor of the beats is the number of the beat, from 0. */
pp_fixed pp_music_seconds(void);
pp_fixed pp_music_beats(int beats_per_minute);

PPI_END_C

#endif
