/* What a clip holds, for the mixer. */
#ifndef SOUND_CLIP_CONTENTS_H
#define SOUND_CLIP_CONTENTS_H

#include "clip.h"
#include "score.h"

struct clip {
    bool is_score;
    union {
        score music;
        recording recorded;
    };
    void *memory; /* this and the next are from clip_give */
    void (*release)(void *);
};

#endif
