/* SHA-256, as FIPS 180-4 defines it. The manifests of the real files check it. */
#include "support/sha256.h"

#include "support/files.h"

#include <math.h>
#include <string.h>

enum { BLOCK_BYTES = 64, ROUNDS = 64, STATE_WORDS = 8 };

typedef struct hasher {
    uint32_t state[STATE_WORDS], constants[ROUNDS];
} hasher;

static uint32_t fraction_bits(double x)
{
    return (uint32_t)ldexp(x - floor(x), 32);
}

/* The standard's constants are the square and cube roots of the first primes. */
static hasher hasher_start(void)
{
    hasher h;
    for (int number = 2, found = 0; found < ROUNDS; number++) {
        int divisor = 2;
        while (number % divisor)
            divisor++;
        if (divisor < number)
            continue;
        if (found < STATE_WORDS)
            h.state[found] = fraction_bits(sqrt(number));
        h.constants[found++] = fraction_bits(cbrt(number));
    }
    return h;
}

static uint32_t rotated(uint32_t x, int bits)
{
    return x >> bits | x << (32 - bits);
}

static void add_block(hasher *h, const uint8_t *block)
{
    uint32_t w[ROUNDS] = {0}, v[STATE_WORDS];
    for (int i = 0; i < BLOCK_BYTES; i++)
        w[i / 4] = w[i / 4] << 8 | block[i];
    for (int i = BLOCK_BYTES / 4; i < ROUNDS; i++)
        w[i] = w[i - 16] + (rotated(w[i - 15], 7) ^ rotated(w[i - 15], 18) ^ w[i - 15] >> 3) +
               w[i - 7] + (rotated(w[i - 2], 17) ^ rotated(w[i - 2], 19) ^ w[i - 2] >> 10);
    memcpy(v, h->state, sizeof v);
    for (int i = 0; i < ROUNDS; i++) {
        uint32_t a = v[0], e = v[4];
        uint32_t first = v[7] + (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25)) +
                         ((e & v[5]) ^ (~e & v[6])) + h->constants[i] + w[i];
        uint32_t second = (rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22)) +
                          ((a & v[1]) ^ (a & v[2]) ^ (v[1] & v[2]));
        const uint32_t next[] = {first + second, a, v[1], v[2], v[3] + first, e, v[5], v[6]};
        memcpy(v, next, sizeof v);
    }
    for (int i = 0; i < STATE_WORDS; i++)
        h->state[i] += v[i];
}

const char *sha256_of(byte_span bytes)
{
    hasher h = hasher_start();
    size_t rest = bytes.size % BLOCK_BYTES;
    for (size_t at = 0; at < bytes.size - rest; at += BLOCK_BYTES)
        add_block(&h, bytes.data + at);

    /* The padding is a one bit, zeros, and the length in bits. */
    uint8_t tail[2 * BLOCK_BYTES] = {0};
    if (rest)
        memcpy(tail, bytes.data + bytes.size - rest, rest);
    tail[rest] = 0x80;
    size_t size = rest + sizeof(uint64_t) < BLOCK_BYTES ? BLOCK_BYTES : sizeof tail;
    for (size_t i = 0; i < sizeof(uint64_t); i++)
        tail[size - 1 - i] = (uint8_t)((uint64_t)bytes.size * 8 >> 8 * i);
    for (size_t at = 0; at < size; at += BLOCK_BYTES)
        add_block(&h, tail + at);

    const char *digits = "";
    for (int i = 0; i < STATE_WORDS; i++)
        digits = test_text("%s%08x", digits, (unsigned)h.state[i]);
    return digits;
}
