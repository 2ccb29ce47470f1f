/* The ARM920T answers a misaligned load with the wrong bytes, and says nothing. The kernel can trap
 * such an access and carry it out as a desktop would, but does so only when it is asked. */
#include "device.h"
#include "kernel.h"

#include <string.h>

#define SWITCH "/proc/cpu/alignment"
#define MODE_LABEL "User faults:\t"

enum { REPAIR = '2' };

static char found_mode;

static void set_mode(char mode)
{
    const int file = device_open(SWITCH, KERNEL_WRITE, NULL);
    if (file < 0)
        return;
    kernel_write(file, &mode, 1);
    kernel_close(file);
}

void alignment_start_repairs(void)
{
    const int file = device_open(SWITCH, KERNEL_READ, NULL);
    if (file < 0)
        return;
    char text[256] = "";
    kernel_read(file, text, sizeof text - 1);
    kernel_close(file);
    const char *label = strstr(text, MODE_LABEL);
    if (!label)
        return;
    found_mode = label[strlen(MODE_LABEL)];
    set_mode(REPAIR);
}

/* The mode is the whole system's, and another program may rely on the rotated bytes. */
void alignment_end_repairs(void)
{
    if (found_mode)
        set_mode(found_mode);
}
