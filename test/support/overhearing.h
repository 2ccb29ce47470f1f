/* Hearing what the test's own process logs. */
#ifndef TEST_OVERHEARING_H
#define TEST_OVERHEARING_H

/* Between these two, standard error goes to the text that the second returns. */
void begin_listening(void);
const char *end_listening(void);

#endif
