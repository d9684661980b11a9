/* SHA-256, by the system's program. */
#include "support/sha256.h"

#include "support/files.h"
#include "support/program.h"

const char *sha256_of(byte_span bytes)
{
    program_result result = RUN("sha256sum", scratch_write(".hashed", bytes));
    assert_status(result, 0);
    return test_text("%.64s", result.out);
}
