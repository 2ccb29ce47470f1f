/* Running the formulas of parameters, conditions and weights. Unlike <protoplay/formula.h>, they
 * work in doubles and report what has no value. Not public. */
#ifndef PPI_LSYSTEM_EVALUATE_H
#define PPI_LSYSTEM_EVALUATE_H

#include "../formula/operations.h"
#include "system.h"

enum { PPI_LSYS_MAX_STACK = 64 };

/* The steps are those of ppi_operation and these. PPI_AND and PPI_OR come before their right side,
 * and jump over so many steps if the value on top settles the result. */
enum {
    PPI_LSYS_END = PPI_OPERATION_COUNT,
    PPI_LSYS_TRUTH,
    PPI_LSYS_RANDOM,
    PPI_LSYS_OPERATION_COUNT
};

/* What a run of rewriting has cost, and how it ended. */
typedef struct ppi_lsys_effort {
    int64_t work; /* about one for each symbol made, rule tried and step run */
    bool failed;
    pp_lsystem_note mistake;
} ppi_lsys_effort;

/* Random bits that depend on a key and a number alone, so that the order of drawing is free. */
static inline uint32_t ppi_lsys_hash(uint32_t key, uint32_t number)
{
    uint32_t bits = key + (number + 1) * 0x9e3779b9u;
    bits = (bits ^ bits >> 16) * 0x85ebca6bu;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    return bits ^ bits >> 16;
}

/* Runs steps up to their END, and stores the value of each formula among them. */
bool ppi_lsys_evaluate(const ppi_lsys_step *step, const double *variables, uint32_t key,
                       double *values, ppi_lsys_effort *effort);

/* The work of running them. */
int ppi_lsys_cost(const ppi_lsys_step *step);

#endif
