/* What the WebAssembly program and its page (page/) call in each other. */
#ifndef WEB_PAGE_H
#define WEB_PAGE_H

#include "base/buffer.h"
#include "host/channel.h"
#include "platform.h"
#include "sound/mixer.h"

#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name)))
#define FOR_PAGE(name) __attribute__((export_name(#name)))

/* ---- The page's ---- */

/* Microseconds. The clock stands still within a frame. */
FROM_PAGE(now) double page_now(void);
FROM_PAGE(random) uint32_t page_random(void);
FROM_PAGE(setTitle) void page_set_title(const char *title);
FROM_PAGE(setClipboard) void page_set_clipboard(const char *text);

FROM_PAGE(getScreen) void page_get_screen(platform_screen *screen);
FROM_PAGE(setFullScreen) void page_set_full_screen(bool full_screen);
/* Four bytes a pixel: red, green, blue, 255. */
FROM_PAGE(present)
void page_present(const void *pixels, int width, int height, const pp_rect *place);

/* Fills in an event from `type` to `character`, or returns false. */
FROM_PAGE(poll) bool page_poll(uint32_t *fields, char *text, int text_size);
FROM_PAGE(eventDevice) platform_device page_event_device(void);
FROM_PAGE(keyCharacter) uint32_t page_key_character(int key);
FROM_PAGE(wantKeys) void page_want_keys(bool wanted);

/* Frames a second, or 0 if there is no sound. */
FROM_PAGE(openSound) int page_open_sound(void);

/* Files are flat: a name is a whole path. A length of -1 means that there is no such file. */
FROM_PAGE(fileLength) int page_file_length(const char *path);
FROM_PAGE(readFile) void page_read_file(const char *path, void *bytes, int length);
FROM_PAGE(writeFile) bool page_write_file(const char *path, const void *bytes, int length);
FROM_PAGE(removeFile) void page_remove_file(const char *path);
/* Returns false past the last file. */
FROM_PAGE(fileName) bool page_file_name(int index, char *path, int size);

/* ---- The program's ---- */

/* Opens on the only game, or on the menu. */
FOR_PAGE(open) void web_open(void);

/* One turn of the loop. Returns -1, or the exit status once the program has ended. */
FOR_PAGE(step) int web_step(void);

/* The place in linked_plugins of the game that is playing or paused, or -1. */
FOR_PAGE(game) int web_game(void);
FOR_PAGE(controls) const char *web_controls(int game);
FOR_PAGE(showsDialog) bool web_shows_dialog(void);

/* Runs a command line to its end, with no screen, and returns the exit status. */
FOR_PAGE(command) int web_command(void);

/* Returns that many frames of 16-bit stereo, at most WEB_MIX_FRAMES, which last until the next
 * call. */
enum { WEB_MIX_FRAMES = 1024 };
FOR_PAGE(mix) const int16_t *web_mix(int frames);

/* The words of that command line. Returns false past the last. */
FROM_PAGE(argument) bool page_argument(int index, char *word, int size);

#endif
