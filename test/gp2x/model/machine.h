/* The inside of the model, shared by its parts. Numbers that the program sees are those of ARM
 * Linux 2.4. The errno values and signals used here are the same on the host's Linux. */
#ifndef MODEL_MACHINE_H
#define MODEL_MACHINE_H

#include "model.h"

#include <errno.h>
#include <signal.h>
#include <unicorn/unicorn.h>

/* Time is in picoseconds, so that an instruction takes a whole number. */
#define MICROSECOND INT64_C(1000000)
#define SECOND (1000000 * MICROSECOND)

#define PAGE_BYTES 4096u
#define STACK_TOP 0xC0000000u
#define STACK_SIZE (8u << 20)
#define REGISTERS_BASE 0xC0000000u
#define REGISTERS_SIZE 0x10000u
#define UPPER_BASE 0x02000000u /* the 32 MB that Linux leaves alone */
#define UPPER_SIZE 0x02000000u
#define SCREEN_BYTES (MODEL_WIDTH * MODEL_HEIGHT * 2u)
#define SIGNAL_RETURN 0xFFFF0000u /* a page of the kernel's that a handler returns to */
#define ENVIRONMENT "PATH=/bin:/usr/bin"

enum { PROCESS_ID = 100, MAX_REGIONS = 64, MAX_DESCRIPTORS = 32, SIGNAL_COUNT = 32 };

static inline uint32_t whole_pages(uint32_t bytes)
{
    return (bytes + PAGE_BYTES - 1) & ~(PAGE_BYTES - 1);
}

/* ---- The program (image.c) ---- */

typedef struct symbol {
    uint32_t address;
    const char *name;
} symbol;

typedef struct segment {
    uint32_t address, file_offset, file_size, size;
    bool is_writable;
} segment;

typedef struct image {
    buffer file, symbol_file;
    uint32_t entry;
    segment segments[4];
    int segment_count;
    uint32_t code_start, code_size;
    symbol *symbols; /* functions, by address */
    int symbol_count;
} image;

bool image_load(model *m);
void image_free(image *program);

/* The function that an address lies in, or NULL. */
const symbol *image_function_at(const image *program, uint32_t address);

/* ---- The one process ---- */

typedef enum region_kind {
    REGION_CODE,
    REGION_PRIVATE,
    REGION_HEAP,
    REGION_STACK,
    REGION_UPPER,
    REGION_REGISTERS
} region_kind;

typedef struct region {
    uint32_t address, size;
    region_kind kind;
    uint8_t *bytes;
    model *machine;
    uint32_t first_register;
} region;

typedef struct page {
    uint8_t *bytes; /* NULL where nothing is mapped */
    region_kind kind;
} page;

typedef enum file_kind {
    FILE_CONSOLE,
    FILE_NULL,
    FILE_CARD,
    FILE_CALIBRATION,
    FILE_MEMORY, /* the devices start here */
    FILE_FB0,
    FILE_FB1,
    FILE_GPIO,
    FILE_TOUCH,
    FILE_ALIGNMENT,
    FILE_DSP,
    FILE_MIXER
} file_kind;

typedef struct open_file {
    file_kind kind;
    uint32_t flags, position;
    card_file *on_card;
} open_file;

typedef struct signal_action {
    uint32_t handler, mask, flags, restorer;
} signal_action;

typedef struct process {
    int64_t wake_time;
    uc_engine *cpu;
    uint32_t pc;
    uint32_t wait_return; /* where the wait_* function that is running returns to, or 0 */

    page *pages;
    region regions[MAX_REGIONS]; /* size 0 is a free one */
    uint32_t heap_start, heap_end, stack_low, stack_limit;

    open_file *files[MAX_DESCRIPTORS];
    uint32_t close_on_exec;
    char folder[CARD_PATH_SIZE];

    signal_action actions[SIGNAL_COUNT];
    uint32_t blocked, pending;
    uint32_t signal_stack, signal_stack_size;
} process;

/* ---- Devices ---- */

typedef struct chip {
    uint16_t registers[REGISTERS_SIZE / 2], inherited[REGISTERS_SIZE / 2];
    uint8_t *upper;
    uint32_t flipped_to, shown_before;
    int64_t latch_time, flip_stall;
    uint32_t contacts;
    int button_reads;
    bool is_touched, was_touched, is_touch_spoilt;
    int touch_x, touch_y;
} chip;

typedef struct sound_device {
    model_sound public;
    bool is_open, has_buffers, has_started;
    uint32_t fragment_size, fragment_count;
    buffer fragment; /* the one being filled */
    buffer heard;
    int64_t busy_until;
} sound_device;

/* ---- The machine ---- */

/* What is known of the run of instructions that starts at an address. */
typedef struct block {
    uint32_t size;
    bool starts_wait, starts_float;
    uint64_t instructions;
} block;

typedef enum stop_reason { STOP_NONE, STOP_TIME, STOP_CALL, STOP_SIGNAL } stop_reason;

struct model {
    model_setup setup;
    image program;
    block *blocks;

    process process;
    buffer host_mappings;
    uint32_t peak_memory;

    int64_t executed, stop_after; /* instructions */
    int64_t instruction_time, skipped_time, run_until;
    int64_t last_poll;
    int polls;
    stop_reason stop;
    int stop_signal;
    uint32_t block_address;

    model_frame frame;
    buffer frames, output, fault;
    model_ending ending;
    int alignment_mode;
    chip chip;
    sound_device sound;
};

/* model.c */
void machine_fault(model *m, const char *format, ...) PP_PRINTF(2, 3);
int64_t machine_now(const model *m);

/* Called when the program looks at a clock. If it does nothing else, time jumps ahead. */
void machine_poll(model *m);

/* cpu.c */
void cpu_open(model *m);
void cpu_run(model *m, int64_t instructions);
uint32_t cpu_get(const process *p, int number); /* r0 to r14; 15 is the status register */
void cpu_set(process *p, int number, uint32_t value);
enum { CPU_SP = 13, CPU_LR = 14, CPU_STATUS = 15, CPU_REGISTERS = 16 };

/* memory.c. The copies fail on an address that the program could not use either. */
void memory_load(model *m);
void memory_free_all(model *m);
uint8_t *memory_from_host(model *m, size_t size);
void memory_check_use(model *m);
bool memory_read(const process *p, uint32_t address, void *bytes, size_t length);
bool memory_write(process *p, uint32_t address, const void *bytes, size_t length);
bool memory_read_string(const process *p, uint32_t address, char *text, size_t size);
int32_t memory_stack_limit(model *m, uint32_t resource, uint32_t address, bool is_setting);
int32_t memory_brk(model *m, uint32_t end);
int32_t memory_map(model *m, uint32_t length, uint32_t flags, uint32_t descriptor, uint32_t offset);
int32_t memory_unmap(model *m, uint32_t address, uint32_t length);

/* Copies a result out, and gives what the call should return. */
static inline int32_t give(model *m, uint32_t address, const void *bytes, size_t length)
{
    return memory_write(&m->process, address, bytes, length) ? 0 : -EFAULT;
}

/* calls.c */
void calls_serve(model *m);

/* process.c */
void process_start(model *m);
void process_end(model *m, int status);
int32_t process_exec(model *m, uint32_t path_address, uint32_t environment);

/* signals.c. Setting an action takes either of the kernel's two layouts. */
void signal_raise_fault(model *m, int number);
void signal_deliver(model *m);
int32_t signal_send(model *m, int32_t id, uint32_t number);
int32_t signal_set_action(model *m, const uint32_t *arguments, bool is_rt);
int32_t signal_set_mask(model *m, const uint32_t *arguments);
int32_t signal_set_stack(model *m, uint32_t address);
int32_t signal_return(model *m);

/* paths.c: the calls that take a path's address. */
int32_t path_from_memory(model *m, uint32_t address, char path[CARD_PATH_SIZE]);
int32_t path_open(model *m, uint32_t address, uint32_t flags);
int32_t path_stat(model *m, uint32_t address, uint32_t result, bool is_64);
int32_t path_access(model *m, uint32_t address);
int32_t path_change_folder(model *m, uint32_t address);
int32_t path_make_folder(model *m, uint32_t address);
int32_t path_remove(model *m, uint32_t address, bool is_folder);
int32_t path_rename(model *m, uint32_t from, uint32_t to);
int32_t path_read_link(model *m, uint32_t address, uint32_t result, uint32_t size);

/* files.c: the calls that take a descriptor. */
enum {
    OPEN_ACCESS = 3,
    OPEN_READ = 0,
    OPEN_WRITE = 1,
    OPEN_BOTH = 2,
    OPEN_CREATE = 0x40,
    OPEN_EXCLUSIVE = 0x80,
    OPEN_TRUNCATE = 0x200,
    OPEN_APPEND = 0x400,
    OPEN_NONBLOCKING = 0x800
};
open_file *file_get(const process *p, uint32_t descriptor);
int32_t file_add(process *p, const open_file *file);
int32_t file_close(model *m, uint32_t descriptor);
int32_t file_read(model *m, open_file *file, uint32_t address, uint32_t length);
int32_t file_write(model *m, open_file *file, uint32_t address, uint32_t length);
int32_t file_seek(open_file *file, int32_t offset, uint32_t origin);
int32_t file_stat(model *m, const open_file *file, uint32_t result, bool is_64);
int32_t file_list(model *m, open_file *file, uint32_t address, uint32_t size, bool is_64);
int32_t file_ioctl(model *m, open_file *file, uint32_t request, uint32_t address);
int32_t file_fcntl(process *p, uint32_t descriptor, uint32_t request, uint32_t value);

/* chip.c */
void chip_start(model *m);
uint64_t chip_read(uc_engine *cpu, uint64_t offset, unsigned size, void *mapping);
void chip_write(uc_engine *cpu, uint64_t offset, unsigned size, uint64_t value, void *mapping);
uint32_t chip_buffer_address(file_kind frame_buffer);
bool chip_is_showing(const model *m, const uint8_t *byte);
bool chip_is_restored(const model *m);
int64_t chip_next_edge(const model *m);

/* input.c */
extern const char input_calibration[];
bool input_read_register(model *m, uint32_t offset, uint16_t *value);
uint32_t input_read_gpio(model *m);
void input_read_touch(const model *m, uint16_t sample[4]);

/* sound.c */
int32_t sound_open(model *m);
void sound_close(model *m);
int32_t sound_write(model *m, const open_file *file, const uint8_t *bytes, uint32_t length);
int32_t sound_ioctl(model *m, open_file *file, uint32_t request, uint32_t address);

#endif
