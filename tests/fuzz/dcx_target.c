/* A DCX file, decoded whole and as a prefix. */
#include "games/elden_ring/format/dcx.h"
#include "support/damage.h"

#include <stdlib.h>

FUZZ_TARGET(dcx);

FUZZ_TARGET(dcx)
{
    decompressor d = {0};
    buffer start_storage = {0}, whole_storage = {0};
    byte_span start, whole;
    bool ok = dcx_decode_prefix(&d, input, 1, &start_storage, &start, error) &&
              dcx_decode(&d, input, &whole_storage, &whole, error);
    if (ok && start.size > 0 && !span_starts_with(whole, start.data, start.size))
        abort();
    buffer_free(&start_storage);
    buffer_free(&whole_storage);
    decompressor_free(&d);
    return ok;
}
