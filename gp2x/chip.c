/* The way to every device, the MMSP2's registers, and the waits that poll them. */
#include "device.h"
#include "kernel.h"

#include <protoplay/format.h>

#include <string.h>

#define REGISTERS_ADDRESS 0xC0000000u
enum { REGISTERS_SIZE = 0x10000, COUNTER = 0x0A00, VSYNC_PINS = 0x1182, VSYNC_BIT = 1 << 4 };

/* The counter runs at 7,372,800 Hz. A PAL television has the longest frame: 20 ms. */
enum { COUNTS_IN_256_MICROSECONDS = 1888, VSYNC_LIMIT = 7372800 / 1000 * 21 };

volatile uint16_t *chip_registers;

bool is_gp2x(void) { return kernel_access("/usr/gp2x", 0) == 0; }

int device_open(const char *path, int flags, pp_error *error)
{
    if (!is_gp2x()) {
        pp_fail(error, "this is not a GP2X (there is no /usr/gp2x), so no device was opened; "
                       "`list` and `run --headless` work here");
        return -1;
    }
    const int file = kernel_open(path, flags, 0);
    if (file < 0)
        pp_fail(error, "%s: %s", path, strerror(kernel_errno(file)));
    return file;
}

void *device_map(int file, uint32_t offset, uint32_t length)
{
    enum { READ_AND_WRITE = 3, SHARED = 1, LAST_ERROR = 4095 };
    void *memory = kernel_mmap(&(kernel_mapping){0, length, READ_AND_WRITE, SHARED, file, offset});
    return (uintptr_t)memory >= (uintptr_t)-LAST_ERROR ? NULL : memory;
}

bool chip_open(pp_error *error)
{
    const int file = device_open("/dev/mem", KERNEL_READ_WRITE | KERNEL_SYNC, error);
    if (file < 0)
        return false;
    chip_registers = device_map(file, REGISTERS_ADDRESS, REGISTERS_SIZE);
    kernel_close(file);
    return chip_registers || pp_fail(error, "/dev/mem: the registers cannot be mapped");
}

void chip_close(void)
{
    if (chip_registers)
        kernel_munmap(chip_registers, REGISTERS_SIZE);
    chip_registers = NULL;
}

static inline __attribute__((always_inline)) uint32_t counter(void)
{
    return *(volatile uint32_t *)&CHIP(COUNTER);
}

/* The waits stay out of line, so that a profile can tell them from work. */

/* Which level means sync differs between firmwares, but both edges lie in the blank. */
__attribute__((noinline)) bool wait_for_vsync(void)
{
    const uint32_t start = counter();
    const uint16_t level = CHIP(VSYNC_PINS) & VSYNC_BIT;
    while ((CHIP(VSYNC_PINS) & VSYNC_BIT) == level)
        if (counter() - start > VSYNC_LIMIT)
            return false;
    return true;
}

__attribute__((noinline)) void wait_microseconds(uint32_t microseconds)
{
    const uint32_t start = counter(), counts = microseconds * COUNTS_IN_256_MICROSECONDS / 256;
    while (counter() - start <= counts) {
    }
}
