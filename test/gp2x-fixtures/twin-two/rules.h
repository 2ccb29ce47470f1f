/* Every name here is twin-one's too. path_join is also the launcher's, and step the C library's. */
#ifndef RULES_H
#define RULES_H

extern const int stride;

int step(int from);
int path_join(void);

#endif
