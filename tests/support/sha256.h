/* Hashing, to compare decoded bytes with a published digest. */
#ifndef SUPPORT_SHA256_H
#define SUPPORT_SHA256_H

#include "base/bytes.h"

/* In lower-case hexadecimal; the text lasts until the suite exits. */
const char *sha256_of(byte_span bytes);

#endif
