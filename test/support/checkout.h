/* A stand-in for a checkout, in which a test may put loose files under data/ID/. */
#ifndef TEST_CHECKOUT_H
#define TEST_CHECKOUT_H

/* Copies the program and one of our plugins into a scratch folder, unless they are there, and
 * returns the program's path. */
const char *checkout_with(const char *folder, const char *id);

#endif
