/* The compiler flags of every game, for any machine. The Makefile reads these lines too, for its
 * own builds and for protoplay.pc, so each is one string on one line. */
#ifndef BUILD_GAME_FLAGS_H
#define BUILD_GAME_FLAGS_H

/* So that a sum is the same on every processor. The SDK is compiled with these as well. */
#define ARITHMETIC_FLAGS "-fsigned-char -ffp-contract=off"

/* A reload finds the state's layout in the debug information, and a crash its line. */
#define DEBUG_FLAGS "-g"

/* Zeroed padding keeps a state's hash the same everywhere. GCC has the option from version 12, and
 * Clang before 16 takes it only along with the second. */
#define ZERO_LOCALS "-ftrivial-auto-var-init=zero"
#define ZERO_CONSENT "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang"

#endif
