/* A model of the GP2X, on Unicorn, that runs a .gpe file unmodified.
 *
 * It has the handheld's CPU, the system calls of its Linux 2.4.25, its display, buttons, touch
 * screen and sound device, and a card (card.h). The program reaches nothing of the host's. Time is
 * the model's own: it passes with each instruction and jumps over sleeps and polling loops, so a
 * run is the same every time. Caches and cycles are not modelled.
 *
 * What would go wrong on a real GP2X, perhaps silently, stops the model with a fault: an ARMv5 or
 * Thumb instruction, an EABI or missing system call, a misaligned access, too much memory. */
#ifndef MODEL_H
#define MODEL_H

#include "card.h"

#define MODEL_WIDTH 320
#define MODEL_HEIGHT 240
#define MODEL_MEMORY_LIMIT (20u << 20)

/* The card's folder that the program is started in. */
#define MODEL_HOME "protoplay"

typedef enum model_vsync { VSYNC_HIGH, VSYNC_LOW, VSYNC_STUCK } model_vsync;

/* Zero means the default. The card must outlast the model. */
typedef struct model_setup {
    const char *program;          /* the .gpe file */
    const char *symbols;          /* the same with symbols: names faults, finds waits and floats */
    const char *const *arguments; /* after the program's name; ends with NULL */
    card *card;                   /* default: an empty one */
    bool takes_card;              /* and frees it with the model */

    bool is_f200;      /* four switches for a stick, and a touch screen */
    bool not_a_gp2x;   /* some other ARM Linux: no /usr/gp2x, and opening a device is a fault */
    int million_ips;   /* instructions a second; default 60, a million to a frame */
    model_vsync vsync; /* the pin's level during the pulse */
    int refresh_hz;    /* default 60 */
    bool false_touch;  /* firmware 4.1: pressure is reported until the first real touch ends */
    bool sound_busy;   /* another program has /dev/dsp */
    bool left_mono;    /* the last program left the driver in mono; default stereo */
    bool left_muted;   /* and the mixer at 0; default 70 */
    int codec_rate;    /* the only rate that the codec has; default any */
    bool skips_reads;  /* faster: loads are neither counted nor checked */
} model_setup;

typedef struct model model;

/* Loads the program and runs none of it. One that cannot be loaded is a fault. */
model *model_boot(const model_setup *setup);
void model_free(model *m);

/* ---- Running ---- */

/* Runs for so many sixtieths of a second. Returns false once the program has ended or faulted. */
bool model_run(model *m, int frames);

/* From now on each flip holds the program up for so many sixtieths of a second. It then skips
 * frames, which is a quick way to get through many ticks. */
void model_stall_flips(model *m, int frames);

/* Sends the program a signal, as `kill` would. */
void model_signal(model *m, int number);

/* Microseconds since the boot. */
int64_t model_time(const model *m);

/* Why the model stopped, or NULL. */
const char *model_fault(const model *m);

/* All that the program wrote to standard output and error. */
const char *model_output(const model *m);

/* How the program ended, and the state that it left the machine in. */
typedef struct model_ending {
    bool has_ended;
    bool menu_started; /* it became gp2xmenu, in /usr/gp2x and with its environment */
    int status;        /* otherwise its exit status, or 128 and the signal that killed it */
    bool display_restored, card_synced;
    int open_devices; /* that gp2xmenu would inherit */
} model_ending;

model_ending model_get_ending(const model *m);

/* What /proc/cpu/alignment is set to: 0 at first, and 2 if the kernel is to repair a misaligned
 * access. That takes a trap each time, so here it is a fault even then. */
int model_alignment_mode(const model *m);

/* The most that was ever in use: the program, its heap, its mappings and its stack. */
uint32_t model_peak_memory(const model *m);

/* ---- Input ---- */

/* The bits are those of /dev/GPIO. Two directions make a diagonal as each model's stick does. */
enum {
    PAD_UP = 1 << 0,
    PAD_LEFT = 1 << 2,
    PAD_DOWN = 1 << 4,
    PAD_RIGHT = 1 << 6,
    PAD_START = 1 << 8,
    PAD_SELECT = 1 << 9,
    PAD_L = 1 << 10,
    PAD_R = 1 << 11,
    PAD_A = 1 << 12,
    PAD_B = 1 << 13,
    PAD_X = 1 << 14,
    PAD_Y = 1 << 15,
    PAD_VOLUME_UP = 1 << 16,
    PAD_VOLUME_DOWN = 1 << 17,
    PAD_CLICK = 1 << 18,

    /* The F100's contacts between the four directions, for a stick that closes two at once. */
    PAD_UP_LEFT = 1 << 1,
    PAD_DOWN_LEFT = 1 << 3,
    PAD_DOWN_RIGHT = 1 << 5,
    PAD_UP_RIGHT = 1 << 7
};

/* Holds these buttons from now on, and no others. */
void model_hold(model *m, uint32_t buttons);

/* How often the program has looked at the buttons. While it loads, it does not. */
int model_button_reads(const model *m);

/* Presses the F200's screen at a pixel, until model_lift. */
void model_touch(model *m, int x, int y);
void model_lift(model *m);

/* While this is set and the screen is pressed, the driver's samples are bad and a read fails. */
void model_spoil_touch(model *m, bool is_spoilt);

/* ---- Picture ---- */

typedef struct model_picture {
    uint16_t pixels[MODEL_HEIGHT][MODEL_WIDTH]; /* RGB565 */
} model_picture;

/* The buffer that was flipped to last. Returns NULL, or why the LCD would show something else. */
const char *model_screen(const model *m, model_picture *picture);

/* The work from one flip to the next. With symbols, what functions named wait_* do is left out. */
typedef struct model_frame {
    int64_t time; /* of the flip that ended it, in microseconds */
    uint32_t instructions, bytes_read, bytes_written;
    uint32_t float_calls;  /* to the compiler's soft-float routines; needs symbols */
    uint32_t screen_reads; /* bytes read back from the uncached frame buffers */
    uint32_t torn_bytes;   /* written to the buffer on show, if a flip waits for the next pulse */
} model_frame;

/* Every frame so far. The pointer lasts until the next model_run. */
const model_frame *model_frames(const model *m, int *count);

/* Visits each function that ran since the last call, waits left out. `visit` may be NULL. */
typedef void model_profiler(void *user, const char *function, uint64_t instructions);
void model_take_profile(model *m, model_profiler *visit, void *user);

/* ---- Sound ---- */

typedef struct model_sound {
    int rate, channels;     /* what the driver is set to */
    int mixer_volume;       /* /dev/mixer's, 0 to 100 */
    int opens;              /* of /dev/dsp */
    int blocked_writes;     /* that put the program to sleep */
    int underruns;          /* gaps once it had begun to play */
    int64_t longest_queue;  /* microseconds from a sample's write to its playing */
    const int16_t *samples; /* left and right, gaps included; lasts until the next model_run */
    int sample_count;       /* pairs */
} model_sound;

model_sound model_get_sound(const model *m);

/* Forgets the samples and sets the counts of trouble to zero. */
void model_clear_sound(model *m);

#endif
