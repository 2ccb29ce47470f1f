/* All that the portable launcher needs of a machine. Each platform implements this header, and the
 * link chooses one. Functions that can fail return false and fill in `error`, naming the file. */
#ifndef LAUNCHER_PLATFORM_H
#define LAUNCHER_PLATFORM_H

#include <protoplay/canvas.h>

#define PATH_SIZE 4096

/* These are defined further down the stack. */
typedef struct pp_writer buffer;
typedef struct mixer mixer;
typedef struct clip clip;
typedef struct file_place file_place;
struct channel;
struct channel_listener;

typedef struct platform_traits {
    bool is_desktop;  /* it has a keyboard, and a window that can be full screen */
    bool has_workers; /* a plugin's crash is contained, so the menu may run its demo */
    bool reads_media; /* it decodes image and sound files on disk, not just embedded ones */
    bool has_16_bit_screen;
} platform_traits;

extern const platform_traits platform;

/* ---- Time ---- */

/* Microseconds on a clock that never goes back. */
uint64_t platform_now(void);

/* Waits until that time. It may return sooner when there is input. */
void platform_sleep_until(uint64_t time);

/* A number that differs from run to run. */
uint32_t platform_random_seed(void);

/* Whether the program has been told to stop, as by Ctrl+C. */
bool platform_interrupted(void);

/* ---- Screen and input ---- */

typedef struct platform_screen {
    int width, height; /* in real pixels */
    int density;       /* real pixels to a point, rounded: 2 on most HiDPI displays */
} platform_screen;

/* A window is sized to suit `canvas`: that of the game which is about to start, or else 0 x 0. */
bool platform_open_screen(pp_vec canvas, bool full_screen, pp_error *error);
void platform_close_screen(void);

/* Before the screen is open, the size that it is expected to have. */
platform_screen platform_get_screen(void);

/* Shows a canvas stretched over `place`, in screen pixels, with black around it. */
void platform_present(const pp_canvas *canvas, pp_rect place);

void platform_set_full_screen(bool full_screen);
void platform_set_title(const char *title);

/* What the input is for: a platform sends text events only while keys are wanted, and one that
 * has no pointer moves a cursor with the stick while a tool runs. */
void platform_set_input_use(bool wants_keys, bool is_tool);

/* Beyond the plugin's event types. Never passed on to a plugin. */
enum {
    PLATFORM_QUIT = 1000,
    PLATFORM_FOCUS,      /* code: 1 gained, 0 lost */
    PLATFORM_REDRAW,     /* the window was uncovered or changed size, or the layout changed */
    PLATFORM_UNPLUGGED,  /* player: whose controller is gone */
    PLATFORM_VOLUME,     /* code: 1 up, -1 down */
    PLATFORM_FULL_SCREEN /* code: 1 or 0, what it really is, where the launcher has not the last
                            word */
};

/* Takes the next raw event: keys as they are, pads by controller, the pointer in screen pixels.
 * `text` lasts until the next call. */
bool platform_poll(pp_event *event);

/* What a player holds, which decides what prompts call the buttons. */
typedef enum platform_device {
    DEVICE_KEYBOARD,    /* and a mouse */
    DEVICE_XBOX,        /* and any controller that is not known to be another kind */
    DEVICE_PLAYSTATION, /* cross is PP_A, circle PP_B, square PP_X and triangle PP_Y */
    DEVICE_NINTENDO,    /* PP_A is the button that is labelled A, on the right, and so on */
    DEVICE_GP2X,
    DEVICE_TOUCH,   /* a finger, on the picture or on buttons that are labelled as pp_button is */
    DEVICE_XBOX_ONE /* or later, with Menu and View for Start and Back */
} platform_device;

/* Where the key, press or axis that platform_poll last gave came from. Before there has been one,
 * the device that the player is likeliest to use. */
platform_device platform_event_device(void);

/* The character that a pp_key types without Shift in the user's layout as it is now, or 0 if it
 * types none or that is not known. A key is then called what it is on a US keyboard. */
uint32_t platform_key_character(int key);

/* Keeps the window alive during a wait, without taking any event. */
void platform_stay_responsive(void);

/* Does nothing unless `is_desktop`. */
void platform_set_clipboard(const char *text);

/* Says where text is being typed, in screen pixels, for an input method's candidates. */
void platform_place_caret(pp_rect caret);

/* Draws a progress line on the terminal, if there is one; NULL wipes it. */
void platform_show_progress(const char *line);

/* ---- Sound ---- */

/* Returns a mixer that is now being played, or NULL. It lasts until platform_close_sound. */
mixer *platform_open_sound(pp_error *error);
void platform_close_sound(void);

/* Go round every use of that mixer. */
void platform_lock_sound(void);
void platform_unlock_sound(void);

/* Loads a recording from its bytes, or from a file_place. Without `reads_media` they are embedded
 * ones, which last for ever. Returns NULL on failure; the message does not name the file. */
clip *platform_decode_sound(const char *name, const void *bytes, size_t length, pp_error *error);

/* Where on the disk a large file is, or large bytes of a plugin's. False if they are to be sent as
 * they are. */
bool platform_place_file(const char *path, file_place *place);
bool platform_place_bytes(const pp_bytes *bytes, file_place *place);

/* ---- Images ---- */

/* Fills in all of `pixels` but its size. They point into `bytes` or into `storage`. The message
 * need not name the file. */
bool platform_decode_image(const void *bytes, size_t length, pp_pixels *pixels, buffer *storage,
                           pp_error *error);

bool platform_write_png(const char *path, const pp_canvas *canvas, pp_error *error);

/* ---- Files ---- */

typedef enum file_result { FILE_READ, FILE_MISSING, FILE_FAILED } file_result;

/* Replaces the contents of `bytes`. `error` is filled in for a missing file too. */
file_result platform_read_file(const char *path, buffer *bytes, pp_error *error);

/* Writes a temporary file, syncs it and renames it. */
bool platform_write_file(const char *path, const void *bytes, size_t length, pp_error *error);

/* Makes one folder. One that exists already is fine. */
bool platform_make_folder(const char *path, pp_error *error);

/* A file that is not there is fine. */
bool platform_remove_file(const char *path, pp_error *error);

/* A full path, or "." where that is not known. */
const char *platform_working_folder(void);

/* Whether a path means the same in every working folder. */
bool platform_is_full_path(const char *path);

/* What is the same for all the names of one file. */
typedef struct file_identity {
    uint64_t volume, number;
    char real_path[PATH_SIZE]; /* without links */
} file_identity;

/* False unless it is a plain file, on a machine where a run can be told to write over one. */
bool platform_identify_file(const char *path, file_identity *identity);

bool platform_file_exists(const char *path);
bool platform_rename(const char *from, const char *to);

/* Whether it is a pipe or a terminal, which would keep a reader waiting. */
bool platform_is_stream(const char *path);

/* Takes the lock of that name until it is released or this process ends, unless someone else has
 * it. Where there are no locks, it always succeeds. */
bool platform_lock(const char *path, int *lock);
void platform_unlock(int lock);

/* In any order, without "." and "..". A folder's name ends in '/'. */
bool platform_list_folder(const char *path, pp_name_visitor *visit, void *user, pp_error *error);

/* Where settings go, and where each plugin has a folder. They need not exist yet. */
const char *platform_settings_folder(void);
const char *platform_saves_folder(void);

/* ---- Plugins ---- */

typedef struct plugin_source {
    char path[PATH_SIZE];  /* a .so file, or ID.so for a plugin that is linked in */
    char loose[PATH_SIZE]; /* a folder whose files win over the embedded ones, or "" */
    bool loose_if_bare;    /* but only for a plugin that embeds nothing */
    bool keeps_imports;    /* of those files, in the folder "imports" beside `path` */
    uint64_t stamp;        /* changes when the file does */
} plugin_source;

/* Calls `visit` for every plugin that there may be, the preferred places first. */
void platform_list_plugins(void (*visit)(void *user, const plugin_source *), void *user);

/* Describes a file that the user named. */
bool platform_find_plugin(const char *path, plugin_source *source, pp_error *error);

/* Loads a plugin into this process for good and returns what its entry yields, unchecked. The
 * message does not name the file. */
const pp_plugin *platform_load_plugin(const char *path, pp_error *error);

/* The table of that name that this platform offers to plugins, or NULL. */
const void *platform_extension(const char *name);

typedef enum worker_use {
    WORKER_HEARD,
    WORKER_QUIET,   /* its standard output and error go nowhere */
    WORKER_FOR_SCAN /* quiet too. It only loads the plugin, so its memory need not be fresh */
} worker_use;

/* With `has_workers`: a channel to a new process that serves one host. Returns NULL on failure. */
struct channel *platform_start_worker(const struct channel_listener *listener, worker_use use,
                                      pp_error *error);

#endif
