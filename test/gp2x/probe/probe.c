/* A tiny GP2X program that does one thing, named by its argument, and prints the numbers that it
 * gets. It shares no code with Protoplay: it is how the model itself is tested. */
#include <stddef.h>
#include <stdint.h>

int call_read(int file, void *bytes, int length);
int call_write(int file, const void *bytes, int length);
int call_open(const char *path, int flags);
int call_close(int file);
int call_execve(const char *path, const char *const *arguments, const char *const *environment);
int call_chdir(const char *path);
int call_sync(void);
int call_rename(const char *from, const char *to);
char *call_brk(char *end);
int call_ioctl(int file, uint32_t request, void *argument);
int call_gettimeofday(int32_t time[2], void *zone);
void *call_mmap(const uint32_t arguments[6]);
int call_fsync(int file);
int call_nanosleep(const int32_t time[2], void *left);
void call_exit_group(void), use_eabi(void), use_clz(void), use_blx(void), use_ldrd(void);
void use_thumb(void), load_misaligned_word(void), load_misaligned_half(void);
void store_misaligned_word(void), count_down(int turns), wait_by_counting(int turns);
int probe(const char *name);

enum { READ = 0, WRITE = 1, BOTH = 2, REPLACE = 0x241, NONBLOCKING = 0x800 };

static volatile uint16_t *registers;
static int16_t samples[4096];

static void say(int32_t number)
{
    char text[16];
    int at = sizeof text;
    text[--at] = ' ';
    for (int32_t rest = number; rest || at == sizeof text - 1; rest /= 10)
        text[--at] = (char)('0' + (number < 0 ? -(rest % 10) : rest % 10));
    if (number < 0)
        text[--at] = '-';
    call_write(1, text + at, (int)sizeof text - at);
}

static void *map(const char *path, uint32_t offset, uint32_t length)
{
    return call_mmap((uint32_t[]){0, length, 3, 1, call_open(path, BOTH), offset});
}

static void map_registers(void) { registers = map("/dev/mem", 0xC0000000, 0x10000); }

static int32_t microseconds(void)
{
    int32_t time[2] = {0};
    call_gettimeofday(time, NULL);
    return time[0] % 1000 * 1000000 + time[1];
}

/* ---- Memory ---- */

static void take_19_megabytes(void) { call_brk(call_brk(NULL) + (19 << 20)); }
static void take_21_megabytes(void) { call_brk(call_brk(NULL) + (21 << 20)); }
static void map_21_megabytes(void) { call_mmap((uint32_t[]){0, 21 << 20, 3, 0x22, -1, 0}); }
static void write_past_the_heap(void) { *(volatile char *)(call_brk(NULL) + 4096) = 1; }
static void read_past_the_heap(void) { say(*(volatile char *)(call_brk(NULL) + 4096)); }
static void write_to_code(void) { *(volatile char *)"text" = 1; }

static void fill_heap_and_stack(void)
{
    volatile char deep[2 << 20];
    take_19_megabytes();
    deep[0] = 1;
    say(deep[0]);
}

/* ---- Time and the display ---- */

static void sleep_briefly(void)
{
    int32_t start = microseconds();
    call_nanosleep((int32_t[]){0, 1}, NULL);
    say((microseconds() - start + 500) / 1000);
}

/* Prints the pin's level between pulses, and the counter's count for ten refreshes, in hundreds. */
static void watch_vsync(void)
{
    map_registers();
    volatile uint32_t *counter = (volatile uint32_t *)&registers[0xA00 / 2];
    count_down(20000);
    uint16_t level = registers[0x1182 / 2] & 0x10;
    uint32_t start = 0;
    say(level >> 4);
    for (int edge = 0; edge <= 20; edge++, level ^= 0x10) {
        while ((registers[0x1182 / 2] & 0x10) == level) {
        }
        start = edge ? start : *counter;
    }
    say((int32_t)(*counter - start + 50) / 100);
}

static __attribute__((noinline)) void flip(uint32_t address)
{
    for (int half = 0; half < 4; half++)
        registers[0x290E / 2 + half] = (uint16_t)(address >> half % 2 * 16);
}

static void show_without_setting_up(void)
{
    map_registers();
    flip(0x03101000);
}

static void draw_on_the_shown_buffer(void)
{
    volatile uint16_t *pixels = map("/dev/fb0", 0, 153600);
    show_without_setting_up();
    call_nanosleep((int32_t[]){0, 20000000}, NULL);
    pixels[321] = 0xF800;
    pixels[322] = pixels[321];
    flip(0x03381000);
}

/* The second and third frames differ by 1,000 turns, and the fourth has a float and a wait too. */
static void do_measured_work(void)
{
    static volatile int turns[] = {1, 100000, 101000};
    static volatile float number = 3;
    map_registers();
    for (volatile int i = 0; i < 3; i++) {
        count_down(turns[i]);
        flip(0x03101000 + (i & 1) * 0x280000);
    }
    number *= number;
    wait_by_counting(100000);
    flip(0x03381000);
}

static void write_the_counter(void)
{
    map_registers();
    registers[0xA00 / 2] = 0;
}

/* ---- Input ---- */

static void read_buttons(void)
{
    int32_t word = 0;
    map_registers();
    say(~registers[0x1198 / 2] & 0xFF);
    call_read(call_open("/dev/GPIO", READ), &word, sizeof word);
    say(word & 0x7FFFF);
    say(call_open("/dev/touchscreen/wm97xx", READ) >= 0);
}

/* ---- Sound ---- */

static int open_sound(int flags, int32_t fragments)
{
    int file = call_open("/dev/dsp", flags);
    call_ioctl(file, 0xC0045002, &(int32_t){22050});
    if (fragments)
        call_ioctl(file, 0xC004500A, &fragments);
    return file;
}

static void fill_the_default_queue(void)
{
    int file = open_sound(WRITE | NONBLOCKING, 0), total = 0, count;
    while ((count = call_write(file, samples, sizeof samples)) > 0)
        total += count;
    say(total);
    say(count);
}

static void block_and_run_dry(void)
{
    int file = open_sound(WRITE, 4 << 16 | 9);
    call_write(file, samples, 4096);
    call_nanosleep((int32_t[]){0, 100000000}, NULL);
    call_write(file, samples, 512);
}

static void ask_for_space_too_soon(void)
{
    int32_t space[4];
    int file = open_sound(WRITE, 4 << 16 | 9);
    call_write(file, samples, 100);
    call_ioctl(file, 0x8010500C, space);
}

static void reset_while_playing(void)
{
    int file = open_sound(WRITE, 4 << 16 | 9);
    call_write(file, samples, 1024);
    call_ioctl(file, 0x5000, NULL);
}

static void open_sound_twice(void)
{
    open_sound(WRITE, 0);
    say(call_open("/dev/dsp", WRITE));
}

/* ---- Files, and leaving ---- */

static void save_in_place(void) { call_write(call_open("SAVE.TXT", REPLACE), "new", 3); }

static void save_without_fsync(void)
{
    call_write(call_open("save.new", REPLACE), "new", 3);
    call_rename("save.new", "save.txt");
}

static void save_with_care(void)
{
    int file = call_open("save.new", REPLACE);
    call_write(file, "new", 3);
    call_fsync(file);
    call_close(file);
    call_rename("save.new", "save.txt");
    call_sync();
}

static void save_with_both_open(void)
{
    int old = call_open("save.txt", READ), file = call_open("save.new", REPLACE);
    call_write(file, "new", 3);
    call_fsync(file);
    call_rename("save.new", "save.txt");
    call_fsync(file);
    call_close(old);
}

static void look_outside(void)
{
    say(call_open("/etc/passwd", READ));
    say(call_open("../../../../Makefile", READ));
    say(call_open("../../escaped", REPLACE));
    say(call_open("a:b", REPLACE));
    call_sync();
}

static void start_menu_elsewhere(void)
{
    call_execve("/usr/gp2x/gp2xmenu", NULL, (const char *[]){"PATH=/bin:/usr/bin", NULL});
}

static void leave_a_mess(void)
{
    show_without_setting_up();
    save_in_place();
    call_chdir("/usr/gp2x");
    start_menu_elsewhere();
}

#define DEED(name)                                                                                 \
    {                                                                                              \
#name, name                                                                                \
    }

static const struct {
    const char *name;
    void (*run)(void);
} deeds[] = {
    DEED(call_exit_group),
    DEED(use_eabi),
    DEED(use_clz),
    DEED(use_blx),
    DEED(use_ldrd),
    DEED(use_thumb),
    DEED(load_misaligned_word),
    DEED(load_misaligned_half),
    DEED(store_misaligned_word),
    DEED(take_19_megabytes),
    DEED(take_21_megabytes),
    DEED(map_21_megabytes),
    DEED(fill_heap_and_stack),
    DEED(write_past_the_heap),
    DEED(read_past_the_heap),
    DEED(write_to_code),
    DEED(sleep_briefly),
    DEED(watch_vsync),
    DEED(show_without_setting_up),
    DEED(draw_on_the_shown_buffer),
    DEED(do_measured_work),
    DEED(write_the_counter),
    DEED(read_buttons),
    DEED(fill_the_default_queue),
    DEED(block_and_run_dry),
    DEED(ask_for_space_too_soon),
    DEED(reset_while_playing),
    DEED(open_sound_twice),
    DEED(save_in_place),
    DEED(save_without_fsync),
    DEED(save_with_care),
    DEED(save_with_both_open),
    DEED(look_outside),
    DEED(start_menu_elsewhere),
    DEED(leave_a_mess),
};

int probe(const char *name)
{
    for (size_t i = 0; i < sizeof deeds / sizeof *deeds; i++) {
        int same = 0;
        while (name[same] && name[same] == deeds[i].name[same])
            same++;
        if (name[same] == deeds[i].name[same]) {
            deeds[i].run();
            return 0;
        }
    }
    return 1;
}
