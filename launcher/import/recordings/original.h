/* A sound file as its own program saved it, and the decoders that read one. Each decoder is a thin
 * skin over a library, and gives the file's own rate and channels. */
#ifndef RECORDINGS_ORIGINAL_H
#define RECORDINGS_ORIGINAL_H

#include "base/buffer.h"

#include <protoplay/abi.h>

enum { ORIGINAL_MAX_MINUTES = 30, ORIGINAL_MAX_CHANNELS = 8 };

typedef struct sound_facts {
    int rate, channels;
    int64_t frames;
    int64_t loop_start, loop_end; /* the end is not included, and is 0 if the file gives none */
    int64_t lead;                 /* frames before the first, which the decoder leaves out */
    bool is_lossless;
} sound_facts;

typedef struct decoder decoder;

/* It is read as it plays: from memory, or else from a part of an open file. */
typedef struct original {
    uint8_t *bytes;
    int descriptor;
    int64_t offset, length;
    const decoder *decoder;
    sound_facts facts;
} original;

/* Takes a file's bytes, which it copies, or a file_place. Returns NULL if it cannot be played; the
 * message does not name it. The name is for warnings. */
original *original_open(const char *name, const void *bytes, size_t length, pp_error *error);
void original_close(void *opened);

/* One reader's place in an original. */
typedef struct cursor {
    const original *file;
    int64_t at;
    int64_t held_at, held_length;
    uint8_t held[32768];
} cursor;

/* As read and lseek, with a cursor for the first argument. */
size_t cursor_read(void *reader, void *to, size_t count);
int64_t cursor_seek(void *reader, int64_t offset, int whence);
int64_t cursor_tell(void *reader);

typedef struct decoding {
    cursor input;
    bool loop;
    bool is_damaged; /* a part could not be read */
    void *handle;    /* the decoder's */
} decoding;

struct decoder {
    bool has_vorbis_order; /* of channels, in which the centre is the second */
    bool loops_itself;     /* with `loop` it goes on for ever, and is not to be taken back */

    /* `close` follows even if it fails. */
    bool (*open)(decoding *, pp_error *error);
    /* Called once for a file, and nothing is read afterwards. The facts are known to the rest. */
    bool (*describe)(decoding *, sound_facts *facts, pp_error *error);
    /* Gives up to `count` frames, channels interleaved, and 0 only at the end. */
    size_t (*read)(decoding *, float *samples, size_t count);
    bool (*seek)(decoding *, int64_t frame);
    void (*close)(decoding *);
};

extern const decoder sndfile_decoder, vorbis_decoder, opus_decoder, mp3_decoder, module_decoder,
    sfxr_decoder;

/* ---- For decoders ---- */

/* Fails with the line for a damaged file. */
bool decoding_fail(pp_error *error, const char *why);

/* Reads and drops so many frames. */
bool decoding_skip(decoding *d, int64_t frames);

/* loop_tags.c: LOOPSTART, and LOOPEND or LOOPLENGTH, among a file's comments. */
typedef struct loop_tags {
    int64_t start, end, length;
} loop_tags;

/* Takes one "KEY=VALUE", which need not end in a zero. Others than those three are ignored. */
void loop_tags_add(loop_tags *tags, const char *comment, size_t length, int rate);
void loop_tags_apply(const loop_tags *tags, sound_facts *facts);

#endif
