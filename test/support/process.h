/* Running programs from a test, each test in a scratch folder that stands in for the user's home.
 */
#ifndef TEST_PROCESS_H
#define TEST_PROCESS_H

#include <protoplay/base.h>

#include <stdbool.h>
#include <sys/types.h>
#include <time.h>

#define PROGRAM (TEST_OUT "build/protoplay")
#define PERFORMER (TEST_OUT "build/test/performer/main")
#define FIXTURE(name) TEST_OUT "build/test/fixtures/" name ".so"

/* A test between these has a new scratch folder, with a space in its name. HOME and the XDG
 * folders are inside it, PROTOPLAY_PLUGINS is its plugins/, there is no display, and sound goes
 * nowhere. Afterwards whatever the test started is ended and the folder is removed. */
int scratch_setup(void **unused);
int scratch_teardown(void **unused);
#define SCRATCH_TEST(name) TEST_WITH(name, scratch_setup, scratch_teardown)

/* The full path of a name in that folder. Like every string here, it lasts for the test. */
const char *scratch(const char *name);

/* Both make the folders above the file. */
void write_file(const char *path, const void *bytes, size_t length);
void copy_file(const char *from, const char *to);
void write_text(const char *path, const char *text);

/* As `cp` and some editors do it: the file is cut to nothing, and then filled. */
void write_file_in_place(const char *path, const void *bytes, size_t length);

/* A file's bytes with a zero after them; "" if there is no such file. `length` may be NULL. */
const char *read_file(const char *path, size_t *length);

typedef struct process {
    pid_t pid;
    const char *out_path, *err_path; /* where its standard output and error go */
} process;

typedef struct outcome {
    int status; /* 128 and the number for a signal */
    const char *out, *err;
    long peak_kilobytes; /* of the largest of it and its children */
} outcome;

/* `arguments` ends with NULL; the first is looked for in PATH. No shell is involved. */
process start_arguments(const char *const *arguments);
#define START(...) start_arguments((const char *const[]){__VA_ARGS__, NULL})

/* The same, with a library's functions in place of the system's. */
process start_preloaded(const char *library, const char *const *arguments);

/* Waits for it to end. One that takes minutes fails the test. */
outcome finish(process p);
#define RUN(...) finish(START(__VA_ARGS__))

/* qemu-arm hands open() to the host, so it is only for runs of a GP2X program that open no device.
 */
#define RUN_ARM(...) RUN("qemu-arm", "-cpu", "ti925t", __VA_ARGS__)

/* For any process, such as a program's child. One that nobody has waited for has ended too. */
bool process_has_ended(long pid);

/* Fails with the program's output unless it ended with this status. */
#define assert_status(result, expected) check_status(result, expected, __FILE__, __LINE__)
void check_status(outcome result, int expected, const char *file, int line);

/* It must end with this status, give the reason on standard error, and print nothing else. */
void assert_fails_saying(outcome result, int status, const char *reason);

/* The text after "name=" in a report; the test fails if there is none. */
const char *reported(const char *report, const char *name);
long reported_number(const char *report, const char *name);

/* Waits until a condition holds. The limit is only there to end a test that has gone wrong. */
#define WAIT_UNTIL(condition)                                                                      \
    for (const time_t began = time(NULL); !(condition);)                                           \
    wait_a_moment(began, #condition, __FILE__, __LINE__)
void wait_a_moment(time_t began, const char *condition, const char *file, int line);

#endif
