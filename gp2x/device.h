/* What the files of the GP2X platform share. */
#ifndef GP2X_DEVICE_H
#define GP2X_DEVICE_H

#include "base/buffer.h"
#include "platform.h"
#include "platform/static/gp2x_limits.h"

enum { SCREEN_WIDTH = 320, SCREEN_HEIGHT = 240 };

/* ---- life.c ---- */

_Noreturn void start_program(int argc, char **argv);

/* The only way out. On a GP2X it puts everything back and starts the system's menu. */
_Noreturn void leave_program(int status);

/* Notes what went to standard error, for the log that is left beside the program. */
void remember_message(const char *bytes, size_t length);

/* Says that the program has taken the screen, so that only the system's menu can follow it. */
void return_to_menu_afterwards(void);

/* ---- chip.c: devices, and the MMSP2's registers ---- */

bool is_gp2x(void);

/* Returns a file, or a negative number. Anywhere but on a GP2X it fails without trying. */
int device_open(const char *path, int flags, pp_error *error);

/* Maps part of an open device for reading and writing, or returns NULL. */
void *device_map(int file, uint32_t offset, uint32_t length);

bool chip_open(pp_error *error);
void chip_close(void);

/* NULL while the chip is not open. */
extern volatile uint16_t *chip_registers;
#define CHIP(offset) chip_registers[(offset) / 2]

/* Waits for the display's vertical sync. Returns false if none came in time. */
bool wait_for_vsync(void);

/* Spins for at most a second, since the kernel has no sleep that is short enough. */
void wait_microseconds(uint32_t microseconds);

/* ---- alignment.c ---- */

void alignment_start_repairs(void);
void alignment_end_repairs(void);

/* ---- files.c and saving.c ---- */

/* Takes the folder of the program from its path. */
void files_start(const char *program);

/* Whether a system call worked. If not, `error` names the path and the cause. */
bool files_succeeded(int result, const char *path, pp_error *error);

bool files_is_folder(const char *path);

/* The system call, made so that a power cut leaves `to` as it was or as it becomes. */
int saving_rename(const char *from, const char *to);

/* ---- video.c and copy.S ---- */

/* Copies one or more rows of 320 16-bit pixels between addresses that are multiples of four. */
void copy_rows(void *to, const void *from, int count);

/* ---- input.c, touch.c and cursor.c ---- */

void input_open(void);
void input_close(void);
bool input_is_for_a_tool(void);

/* Looks at the controls, if it is time to, and queues what has changed. */
void input_watch(void);
bool input_has_events(void);

/* Returns false if there is no touch screen. */
bool touch_open(void);
void touch_close(void);

/* Whether the screen is being touched, and if so where. */
bool touch_read(pp_vec *place);

void cursor_show(bool shown);
bool cursor_is_shown(void);

/* Moves it as the stick, leaning -1, 0 or 1 each way, has in this time. Returns where it is. */
pp_vec cursor_steer(pp_vec lean, uint32_t microseconds);

void cursor_draw(pp_canvas *screen);

/* ---- sound.c ---- */

/* Gives the driver as much as it takes without waiting. */
void sound_feed(void);

/* Closes the device and touches nothing else, so it is safe after a crash. */
void sound_close_device(void);

#endif
