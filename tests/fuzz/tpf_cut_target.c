/* Making a twin of any package, which must be a sound package itself. */
#include "base/array.h"
#include "games/elden_ring/format/tpf.h"
#include "games/elden_ring/format/tpf_write.h"
#include "support/damage.h"

#include <stdlib.h>

FUZZ_TARGET(tpf_cut);

FUZZ_TARGET(tpf_cut)
{
    tpf_package package;
    ARRAY(uint8_t) drops = {0};
    buffer twin = {0};
    bool ok = tpf_open(input, &package, error), has_long_name = false;
    for (uint32_t i = 0; ok && i < package.count; i++) {
        tpf_entry entry;
        ok = tpf_next(&package, &entry, error);
        if (!ok)
            break;
        const texture_info *texture = &entry.texture;
        has_long_name |= entry.name.size > LIMIT_TPF_NAME_BYTES / 2;
        bool is_flat = texture->shape == TEXTURE_FLAT && texture->layers == 1;
        if (texture->format != PIXEL_UNKNOWN)
            ok = ARRAY_PUSH(&drops, (uint8_t)(is_flat ? texture->mips / 2 : 0), error);
    }
    ok = ok && tpf_write_cut(input, (tpf_cut){drops.items, drops.count, true}, &twin, error);
    if (ok && !has_long_name && !tpf_check(buffer_span(&twin), error))
        abort();
    buffer_free(&twin);
    free(drops.items);
    return ok;
}
