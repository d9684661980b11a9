/* libFuzzer's way into the target that the build names as TARGET. */
#include "support/damage.h"

#include <stdlib.h>

fuzz_target TARGET;
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    texsim_error error = {0};
    /* A refusal without a message is a fault too. */
    if (!TARGET((byte_span){data, size}, &error) && (error.code == TEXSIM_OK || !error.message[0]))
        abort();
    return 0;
}
