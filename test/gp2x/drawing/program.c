#include "program.h"
#include "scenes.h"

#include <protoplay/format.h>

#include <stddef.h>
#include <string.h>

/* The entry and the system calls are those of ../probe/start.S. */
int call_write(int file, const void *bytes, int length);
int call_open(const char *path, int flags);
char *call_brk(char *end);
void *call_mmap(const uint32_t arguments[6]);
int probe(const char *name);

/* Newlib's malloc grows the heap through this. */
void *_sbrk(ptrdiff_t bytes); /* NOLINT(bugprone-reserved-identifier) */
void *_sbrk(ptrdiff_t bytes)  /* NOLINT(bugprone-reserved-identifier) */
{
    char *end = call_brk(NULL);
    call_brk(end + bytes);
    return end;
}

void program_print(const char *text) { call_write(1, text, (int)strlen(text)); }

void program_end_frame(void)
{
    enum { READ_WRITE = 2, FIELD_ADDRESSES = 0x290E };
    static volatile uint16_t *registers;
    static uint32_t address = 0x03381000;
    if (!registers)
        registers = call_mmap(
            (uint32_t[]){0, 0x10000, 3, 1, call_open("/dev/mem", READ_WRITE), 0xC0000000});
    address ^= 0x03381000 ^ 0x03101000;
    for (int half = 0; half < 4; half++)
        registers[FIELD_ADDRESSES / 2 + half] = (uint16_t)(address >> half % 2 * 16);
}

int probe(const char *name)
{
    if (strcmp(name, "costs") == 0)
        program_do_costs();
    for (int i = 0; strcmp(name, "scenes") == 0 && i < SCENES; i++)
        program_print(pp_format("%08x\n", (unsigned)scene_hash(i)));
    return 0;
}
