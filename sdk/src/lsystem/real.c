#include "real.h"

#include <math.h>

#define LOG_OF_TWO 0.693147180559945309417

ppi_lsys_turn ppi_lsys_degrees(double degrees)
{
    double size = fabs(degrees);
    if (size >= 360)
        size = fmod(size, 360);
    const ppi_lsys_turn turn = (ppi_lsys_turn)(size / 360 * 0x1p63) << 1;
    return degrees < 0 ? -turn : turn;
}

static double polynomial(const double *highest_first, int count, double x)
{
    double sum = highest_first[0];
    for (int i = 1; i < count; i++)
        sum = sum * x + highest_first[i];
    return sum;
}

/* Taylor's series, within an eighth of a turn of the nearest quarter. */
pp_lsystem_point ppi_lsys_direction(ppi_lsys_turn turn)
{
    static const double sine[] = {
        -1 / 1307674368000.0, 1 / 6227020800.0, -1 / 39916800.0, 1 / 362880.0,
        -1 / 5040.0,          1 / 120.0,        -1 / 6.0,        1};
    static const double cosine[] = {1 / 20922789888000.0,
                                    -1 / 87178291200.0,
                                    1 / 479001600.0,
                                    -1 / 3628800.0,
                                    1 / 40320.0,
                                    -1 / 720.0,
                                    1 / 24.0,
                                    -1 / 2.0,
                                    1};
    const ppi_lsys_turn quarter = (turn + (PPI_LSYS_HALF_TURN >> 2)) >> 62;
    const double x = (double)(int64_t)(turn - (quarter << 62)) * (PPI_LSYS_PI * 0x1p-63);
    const double across = x * polynomial(sine, PP_COUNT(sine), x * x);
    const double along = polynomial(cosine, PP_COUNT(cosine), x * x);
    switch (quarter) {
    case 0: return (pp_lsystem_point){along, across};
    case 1: return (pp_lsystem_point){-across, along};
    case 2: return (pp_lsystem_point){-along, -across};
    default: return (pp_lsystem_point){across, -along};
    }
}

double ppi_lsys_exp(double power)
{
    if (fabs(power) > 700)
        return power < 0 ? 0 : HUGE_VAL;
    const double twos = floor(power / LOG_OF_TWO + 0.5), rest = power - twos * LOG_OF_TWO;
    double sum = 1;
    for (int n = 14; n > 0; n--)
        sum = 1 + sum * rest / n;
    return ldexp(sum, (int)twos);
}

/* By the series for the inverse hyperbolic tangent, on a fraction near 1. */
double ppi_lsys_log(double positive)
{
    int twos;
    double fraction = frexp(positive, &twos);
    if (fraction < 0.707) {
        fraction *= 2;
        twos--;
    }
    const double x = (fraction - 1) / (fraction + 1);
    double sum = 0;
    for (int n = 21; n > 0; n -= 2)
        sum = sum * x * x + 1.0 / n;
    return 2 * x * sum + twos * LOG_OF_TWO;
}

double ppi_lsys_power(double base, double exponent)
{
    if (exponent == floor(exponent) && fabs(exponent) <= 1024) {
        double result = 1;
        for (int bits = (int)fabs(exponent); bits > 0; bits >>= 1) {
            if (bits & 1)
                result *= base;
            base *= base;
        }
        return exponent < 0 ? 1 / result : result;
    }
    if (base == 0)
        return 0;
    if (exponent == 0.5)
        return sqrt(base);
    const double size = ppi_lsys_exp(exponent * ppi_lsys_log(fabs(base)));
    return base < 0 && fmod(exponent, 2) != 0 ? -size : size;
}
