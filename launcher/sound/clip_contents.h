/* What a clip holds, for the mixer. */
#ifndef SOUND_CLIP_CONTENTS_H
#define SOUND_CLIP_CONTENTS_H

#include "clip.h"
#include "sampler.h"
#include "score.h"

struct clip {
    bool is_score;
    union {
        score music;
        recording recorded;
    };
    int16_t samples[]; /* those that clip_from_samples copied */
};

#endif
