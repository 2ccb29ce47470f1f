/* Goes from plugin to plugin through the menu, by keys, in the launcher's own loop. */
#ifndef TEST_SOAK_SWITCHING_H
#define TEST_SOAK_SWITCHING_H

/* Fails if the process holds more afterwards. SOAK_SWITCHES, where it is set, takes the place of
 * `usual_count`. Use it inside a SCRATCH_TEST. */
void assert_switches_leak_nothing(int usual_count);

#endif
