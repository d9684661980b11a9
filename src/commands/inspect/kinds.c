/* The table of kinds. */
#include "commands/inspect/kinds.h"

#include "base/array.h"

/* An HD stream is known only by its name, so it comes last. */
static const inspect_kind *const kinds[] = {
    &inspect_tpf_kind,       &inspect_dds_kind,          &inspect_binder_kind,   &inspect_sd_kind,
    &inspect_splat_map_kind, &inspect_ground_layer_kind, &inspect_geochunk_kind, &inspect_hd_kind,
};

const inspect_kind *inspect_find_kind(const inspect_file *file)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i]->recognises(file))
            return kinds[i];
    return NULL;
}
