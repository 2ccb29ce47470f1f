#include "current.h"

#include <protoplay/assets.h>
#include <protoplay/run.h>
#include <protoplay/sound.h>

static pp_track track_of(pp_asset sound, int volume, int pitch, int pan)
{
    return (pp_track){.sound = sound,
                      .volume = (int16_t)pp_clamp(volume, 0, 100),
                      .pitch = (int16_t)pp_clamp(pitch, 10, 800),
                      .pan = (int16_t)pp_clamp(pan, -100, 100)};
}

static void send(pp_sound_action action, int channel, pp_track track)
{
    const pp_sound_command command = {.size = sizeof command,
                                      .action = action,
                                      .sound = track.sound,
                                      .channel = channel,
                                      .volume = track.volume,
                                      .pitch = track.pitch,
                                      .pan = track.pan};
    ppi_host->sound(ppi_host, &command);
}

/* Returns NULL, with a message, if there is no such channel. */
static pp_track *loop_of(int channel)
{
    if (channel >= 0 && channel < PP_CHANNELS)
        return &ppi_host->context->loops[channel];
    pp_log_warning("there is no sound channel %d; they run from 0 to %d", channel, PP_CHANNELS - 1);
    return NULL;
}

void pp_play(const char *name) { pp_play_with(name, 100, 100, 0); }

void pp_play_with(const char *name, int volume, int pitch, int pan)
{
    send(PP_SOUND_PLAY, -1, track_of(pp_asset_id(name), volume, pitch, pan));
}

void pp_play_on(int channel, const char *name, int volume, int pitch, int pan)
{
    pp_track *loop = loop_of(channel);
    if (!loop)
        return;
    *loop = (pp_track){0};
    send(PP_SOUND_PLAY, channel, track_of(pp_asset_id(name), volume, pitch, pan));
}

void pp_loop_on(int channel, const char *name, int volume, int pitch, int pan)
{
    pp_track *loop = loop_of(channel);
    if (loop)
        *loop = track_of(pp_asset_id(name), volume, pitch, pan);
}

void pp_adjust_channel(int channel, int volume, int pitch, int pan)
{
    pp_track *loop = loop_of(channel);
    if (loop && loop->sound)
        *loop = track_of(loop->sound, volume, pitch, pan);
    else if (loop)
        send(PP_SOUND_ADJUST, channel, track_of(0, volume, pitch, pan));
}

void pp_stop_channel(int channel)
{
    pp_track *loop = loop_of(channel);
    if (!loop)
        return;
    *loop = (pp_track){0};
    send(PP_SOUND_STOP, channel, *loop);
}

void pp_play_music(const char *name, int volume, int fade_ticks)
{
    pp_track music = track_of(pp_asset_id(name), volume, 100, 0);
    music.fade_ticks = (uint16_t)pp_clamp(fade_ticks, 0, UINT16_MAX);
    ppi_host->context->music = music;
}

void pp_stop_music(int fade_ticks) { pp_play_music("", 0, fade_ticks); }

pp_fixed pp_music_seconds(void) { return pp_music_beats(60); }

pp_fixed pp_music_beats(int beats_per_minute)
{
    enum { TICKS_PER_MINUTE = 60 * PP_TICKS_PER_SECOND, FASTEST = 30000 };
    const int64_t ticks = ppi_host->music_ticks(ppi_host);
    return pp_saturate(ticks * pp_clamp(beats_per_minute, 0, FASTEST) * PP_ONE / TICKS_PER_MINUTE);
}
