/* IEEE 754 half-precision numbers. */
#include "texture/half.h"

#include <math.h>

enum { SIGN = 0x8000, INFINITE = 0x7C00, FRACTION_BITS = 10, ONE = 1 << FRACTION_BITS };

float half_to_float(uint16_t half)
{
    int exponent = (half & INFINITE) >> FRACTION_BITS, fraction = half & (ONE - 1);
    float size;
    if (exponent == 0)
        size = (float)fraction * 0x1p-24f;
    else if ((half & INFINITE) == INFINITE)
        size = fraction ? NAN : INFINITY;
    else
        size = (float)(ONE + fraction) * 0x1p-25f * (float)(1 << exponent);
    return half & SIGN ? -size : size;
}

uint16_t half_from_float(float value)
{
    int sign = signbit(value) ? SIGN : 0;
    float size = fabsf(value);
    if (!(size < 0x1p16f))
        return (uint16_t)(sign | INFINITE);
    /* A fraction that rounds up to the next power of two carries into the exponent. */
    int exponent = size < 0x1p-14f ? -14 : ilogbf(size);
    long steps = lrintf(ldexpf(size, FRACTION_BITS - exponent));
    return (uint16_t)(sign | ((exponent + 14) * ONE + steps));
}
