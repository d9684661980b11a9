/* layout.csv. Every entry that it yields must be found again by its path. */
#include "games/sunset_overdrive/format/layout.h"
#include "support/damage.h"

#include <stdlib.h>

FUZZ_TARGET(sunset_layout);

FUZZ_TARGET(sunset_layout)
{
    sunset_layout layout = {0};
    bool ok = sunset_layout_parse(input, SUNSET_LAYOUT_NAME, &layout, error);
    for (size_t i = 0; ok && i < layout.entries.count; i++) {
        const sunset_entry *entry = &layout.entries.items[i];
        size_t count, first = sunset_layout_find(&layout, entry->kind, entry->path, &count);
        if (i < first || i >= first + count || entry->archive >= layout.archives.count)
            abort();
    }
    sunset_layout_free(&layout);
    return ok;
}
