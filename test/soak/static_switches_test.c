/* Switching as on the GP2X, where the plugins are linked in and share the launcher's heap. */
#include "switching.h"

#include "platform.h"
#include "support/check.h"
#include "support/process.h"

/* The link puts this in the place of the desktop's. */
const platform_traits without_workers __asm__("__wrap_platform") = {.reads_media = true};

SCRATCH_TEST(switching_between_linked_plugins_leaks_nothing) { assert_switches_leak_nothing(18); }
