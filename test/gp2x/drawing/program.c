#include "program.h"
#include "scenes.h"

#include <protoplay/format.h>

#include <stddef.h>
#include <string.h>

void program_end_frame(void)
{
    enum { FIELD_ADDRESSES = 0x290E };
    static volatile uint16_t *registers;
    static uint32_t address = 0x03381000;
    if (!registers)
        registers = kernel_mmap(&(kernel_mapping){
            0, 0x10000, 3, 1, kernel_open("/dev/mem", KERNEL_READ_WRITE, 0), 0xC0000000});
    address ^= 0x03381000 ^ 0x03101000;
    for (int half = 0; half < 4; half++)
        registers[FIELD_ADDRESSES / 2 + half] = (uint16_t)(address >> half % 2 * 16);
}

int bare_main(const char *argument)
{
    if (strcmp(argument, "costs") == 0)
        program_do_costs();
    for (int i = 0; strcmp(argument, "scenes") == 0 && i < SCENES; i++)
        bare_print(pp_format("%08x\n", (unsigned)scene_hash(i)));
    return 0;
}
