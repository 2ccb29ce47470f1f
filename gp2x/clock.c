/* The time, and waiting. There is one thread, so the waits feed the sound and watch the buttons. */
#include "device.h"
#include "kernel.h"

enum {
    /* The kernel's shortest sleep ends at its second tick from now, 10 to 20 ms away. */
    LONGEST_NAP = 20000,
    LONGEST_SPIN = 5000,
};

uint64_t platform_now(void)
{
    static uint64_t last_reading, now;
    kernel_time time;
    kernel_gettimeofday(&time, NULL);
    const uint64_t reading = (uint64_t)time.seconds * 1000000 + time.fraction;
    /* This kernel has only the wall clock, which can be set back. */
    if (reading > last_reading)
        now += reading - last_reading;
    last_reading = reading;
    return now;
}

void platform_stay_responsive(void)
{
    sound_feed();
    input_watch();
}

static __attribute__((noinline)) void wait_in_kernel(void)
{
    kernel_nanosleep(&(kernel_time){.fraction = 1000000}, NULL);
}

void platform_sleep_until(uint64_t time)
{
    for (;;) {
        platform_stay_responsive();
        const uint64_t now = platform_now();
        if (now >= time || input_has_events())
            return;
        if (time - now > LONGEST_NAP || !chip_registers)
            wait_in_kernel();
        else
            wait_microseconds((uint32_t)pp_min((int32_t)(time - now), LONGEST_SPIN));
    }
}

/* With no battery for its clock, a GP2X has only the microseconds since it was switched on. */
uint32_t platform_random_seed(void)
{
    return (uint32_t)platform_now() * 2654435761u ^ (uint32_t)kernel_getpid();
}
