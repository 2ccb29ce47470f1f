/* Functions of doubles that give the same bits everywhere, which those of C libraries do not: they
 * use only what IEEE 754 rounds exactly. Not public. */
#ifndef PPI_LSYSTEM_REAL_H
#define PPI_LSYSTEM_REAL_H

#include <protoplay/lsystem.h>

/* A fused multiply and add rounds differently. GCC makes none under -std=c11. */
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#endif

#define PPI_LSYS_PI 3.14159265358979323846

/* A full turn is 2^64, so that headings wrap, and turns add up without rounding. */
typedef uint64_t ppi_lsys_turn;

#define PPI_LSYS_HALF_TURN ((ppi_lsys_turn)1 << 63)

ppi_lsys_turn ppi_lsys_degrees(double degrees);

/* The cosine and sine, exact at quarter turns. */
pp_lsystem_point ppi_lsys_direction(ppi_lsys_turn turn);

double ppi_lsys_exp(double power);
double ppi_lsys_log(double positive);

/* A negative base needs a whole exponent. */
double ppi_lsys_power(double base, double exponent);

#endif
