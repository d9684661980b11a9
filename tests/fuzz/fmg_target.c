/* A table of the game's text. */
#include "games/elden_ring/format/fmg.h"
#include "support/damage.h"

#include <stdlib.h>

FUZZ_TARGET(fmg);

FUZZ_TARGET(fmg)
{
    arena memory = {0};
    fmg_entries entries = {0};
    bool ok = fmg_parse(input, &memory, &entries, error);
    free(entries.items);
    arena_free(&memory);
    return ok;
}
