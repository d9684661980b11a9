/* IEEE 754 half-precision numbers. */
#ifndef TEXTURE_HALF_H
#define TEXTURE_HALF_H

#include <stdint.h>

float half_to_float(uint16_t half);

/* Rounds to the nearest. What is too large, or no number, becomes infinite. */
uint16_t half_from_float(float value);

#endif
