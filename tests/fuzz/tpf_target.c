/* A texture package, its names and its pixels. */
#include "games/elden_ring/format/tpf.h"
#include "support/damage.h"
#include "support/textures.h"

FUZZ_TARGET(tpf);

FUZZ_TARGET(tpf)
{
    tpf_package package;
    buffer names = {0};
    bool ok = tpf_check(input, error) && tpf_open(input, &package, error);
    for (uint32_t i = 0; ok && i < package.count; i++) {
        tpf_entry entry;
        ok = tpf_next(&package, &entry, error) && tpf_append_name(&entry, &names, error) &&
             decode_end_surfaces(&entry.texture, error);
    }
    buffer_free(&names);
    return ok;
}
