#include "sampler.h"

#define FRACTION_BITS 20
#define WHOLE_FRAME (1u << FRACTION_BITS)

void sampler_start(sampler *player, const recording *sound, bool loop)
{
    /* Two frames are owed, so the first fetches fill `before` and `after`. */
    *player = (sampler){
        .sound = *sound, .loop = loop, .fraction = 2 * WHOLE_FRAME, .decoder = sound->start};
}

void sampler_set_pitch(sampler *player, int percent, int rate)
{
    const uint64_t speed = (uint64_t)(player->sound.rate * percent) << FRACTION_BITS;
    player->step = (uint32_t)((speed + 50 * (uint32_t)rate) / (100 * (uint32_t)rate));
}

/* Past the end it gives silence. Only a stereo recording has a right side. */
BUS_INLINE bus_frame fetch(recording_format format, sampler *player)
{
    if (player->position >= player->sound.frames) {
        if (!player->loop) {
            player->position++;
            return (bus_frame){0, 0};
        }
        player->position = 0;
        player->decoder = player->sound.start;
    }
    const size_t at = player->position++;
    const int16_t *samples = format == RECORDING_ADPCM ? NULL : player->sound.data;
    const uint8_t *codes = player->sound.data;
    switch (format) {
    case RECORDING_MONO: return (bus_frame){samples[at], 0};
    case RECORDING_STEREO: return (bus_frame){samples[2 * at], samples[2 * at + 1]};
    default: return (bus_frame){adpcm_decode(&player->decoder, codes[at / 2] >> (at % 2 * 4)), 0};
    }
}

static inline int32_t blend(int32_t before, int32_t after, uint32_t fraction)
{
    return before + (((after - before) * (int32_t)(fraction >> (FRACTION_BITS - 15))) >> 15);
}

/* Rounds towards zero, so that a gain never passes its target: above PP_ONE it would overflow. */
static pp_fixed slope(pp_fixed from, pp_fixed to, int size_bits)
{
    return to >= from ? (to - from) >> size_bits : -((from - to) >> size_bits);
}

BUS_INLINE void add_frames(recording_format format, sampler *player, bus_gain target, bus *out)
{
    sampler local = *player; /* the compiler knows that writing to the bus cannot change a copy */
    const bus_gain glide = {slope(local.gain.left, target.left, out->size_bits),
                            slope(local.gain.right, target.right, out->size_bits)};
    const bus_frame *const end = out->frames + (1 << out->size_bits);
    for (bus_frame *frame = out->frames; frame != end; frame++) {
        for (; local.fraction >= WHOLE_FRAME; local.fraction -= WHOLE_FRAME) {
            local.before = local.after;
            local.after = fetch(format, &local);
        }
        const int32_t left = blend(local.before.left, local.after.left, local.fraction);
        const int32_t right = format == RECORDING_STEREO
                                  ? blend(local.before.right, local.after.right, local.fraction)
                                  : left;
        frame->left += (left * local.gain.left) >> (16 - BUS_FRACTION_BITS);
        frame->right += (right * local.gain.right) >> (16 - BUS_FRACTION_BITS);
        local.gain = (bus_gain){local.gain.left + glide.left, local.gain.right + glide.right};
        local.fraction += local.step;
    }
    player->position = local.position;
    player->fraction = local.fraction;
    player->before = local.before;
    player->after = local.after;
    player->decoder = local.decoder;
}

bool sampler_add(sampler *player, bus_gain gain, bus *out)
{
    /* A recording's attack is its own: it does not fade in. */
    if (!player->started)
        player->gain = gain;
    player->started = true;
    switch (player->sound.format) {
    case RECORDING_MONO: add_frames(RECORDING_MONO, player, gain, out); break;
    case RECORDING_STEREO: add_frames(RECORDING_STEREO, player, gain, out); break;
    case RECORDING_ADPCM: add_frames(RECORDING_ADPCM, player, gain, out); break;
    }
    player->gain = gain;
    return player->position < player->sound.frames + 2;
}
