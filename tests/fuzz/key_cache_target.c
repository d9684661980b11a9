/* The cache of content keys. */
#include "commands/validate/key_index.h"
#include "support/damage.h"

#include <stdlib.h>

FUZZ_TARGET(key_cache);

FUZZ_TARGET(key_cache)
{
    key_cache cache = {0};
    bool ok = key_cache_parse(input, &cache, error);
    for (size_t i = 0; i < cache.records.count; i++)
        if (!key_cache_find(&cache, cache.records.items[i].stamp))
            abort();
    key_cache_free(&cache);
    return ok;
}
