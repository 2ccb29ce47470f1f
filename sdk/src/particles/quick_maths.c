/* Inverses and inverse roots: a first guess from a table, and one step of Newton's method. */
#include "quick_maths.h"
#include "../maths/wide.h"

#define INVERSE(i) ((1 << 24) / (2 * (i) + 1))
#define FOUR(i) INVERSE(i), INVERSE((i) + 1), INVERSE((i) + 2), INVERSE((i) + 3)
#define SIXTEEN(i) FOUR(i), FOUR((i) + 4), FOUR((i) + 8), FOUR((i) + 12)

uint32_t ppi_inverse(uint32_t value, int bits)
{
    static const uint16_t guesses[] = {SIXTEEN(128), SIXTEEN(144), SIXTEEN(160), SIXTEEN(176),
                                       SIXTEEN(192), SIXTEEN(208), SIXTEEN(224), SIXTEEN(240)};
    const int zeros = __builtin_clz(value);
    const uint32_t normal = value << zeros, guess = guesses[(normal >> 24) - 128];
    const uint32_t product = (uint32_t)((uint64_t)normal * guess >> 16);
    return (uint32_t)((uint64_t)guess * -product >> 16) >> (62 - zeros - bits);
}

/* 2^17 / sqrt(i + 16.5), rounded. */
static const uint16_t root_guesses[] = {
    32268, 31332, 30474, 29682, 28949, 28268, 27632, 27038, 26481, 25956, 25462, 24994, 24552,
    24132, 23733, 23354, 22992, 22646, 22315, 21999, 21695, 21404, 21124, 20855, 20596, 20346,
    20106, 19873, 19649, 19431, 19221, 19018, 18821, 18630, 18444, 18264, 18090, 17920, 17755,
    17594, 17438, 17285, 17137, 16992, 16851, 16714, 16579, 16448, 16320, 16195, 16073, 15954,
    15837, 15722, 15610, 15501, 15394, 15289, 15186, 15085, 14986, 14889, 14794, 14700, 14609,
    14519, 14431, 14344, 14259, 14175, 14093, 14012, 13933, 13855, 13778, 13702, 13628, 13555,
    13483, 13412, 13343, 13274, 13207, 13140, 13075, 13010, 12946, 12884, 12822, 12761, 12701,
    12642, 12583, 12526, 12469, 12413, 12358, 12303, 12249, 12196, 12144, 12092, 12041, 11990,
    11940, 11891, 11842, 11794, 11747, 11700, 11654, 11608, 11563};

pp_vec ppi_unit(pp_vec vector)
{
    const uint32_t bits = ppi_magnitude(vector.x) | ppi_magnitude(vector.y);
    if (!bits)
        return vector;
    /* The larger part is brought to 15 bits, and so the sum of squares to 2^28 .. 2^31. */
    const int zeros = __builtin_clz(bits);
    const int32_t x = zeros > 17 ? vector.x * (1 << (zeros - 17)) : vector.x >> (17 - zeros);
    const int32_t y = zeros > 17 ? vector.y * (1 << (zeros - 17)) : vector.y >> (17 - zeros);
    const uint32_t square = (uint32_t)(x * x) + (uint32_t)(y * y);
    const uint32_t guess = root_guesses[(square >> 24) - 16]; /* 2^29 / length */
    const uint32_t error = (uint32_t)((uint64_t)square * (guess * guess) >> 42);
    const int32_t inverse = (int32_t)((uint64_t)guess * (3 * PP_ONE - error) >> 17);
    return (pp_vec){x * inverse >> 13, y * inverse >> 13};
}
