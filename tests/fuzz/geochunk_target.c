/* A GeoChunk archive whose first entry is read as its own list of names. */
#include "games/forza_horizon/format/geochunk.h"
#include "support/damage.h"

#include <stdlib.h>

FUZZ_TARGET(geochunk);

FUZZ_TARGET(geochunk)
{
    geochunk archive = {0};
    uint64_t table_size;
    bool ok = geochunk_table_size(input, input.size, &table_size, error) &&
              geochunk_parse((byte_span){input.data, table_size}, input.size, &archive, error);
    for (uint32_t i = 0; ok && i < archive.entry_count; i++) {
        const geochunk_entry *entry = &archive.entries[i];
        if (entry->offset > input.size || entry->stored > input.size - entry->offset)
            abort();
        compression method;
        ok = geochunk_compression(entry, &method, error) &&
             (i > 0 || geochunk_parse_names((byte_span){input.data + entry->offset, entry->stored},
                                            &archive, error));
    }
    geochunk_free(&archive);
    return ok;
}
