/* A param in any of its forms, as whichever table takes it. */
#include "support/damage.h"

#include "games/elden_ring/format/param.h"

#include <stdlib.h>

FUZZ_TARGET(param);

FUZZ_TARGET(param)
{
    for (param_table which = 0; which < PARAM_TABLE_COUNT; which++) {
        param_rows rows = {0};
        bool ok = true;
        for (int layer = 0; ok && layer < 2; layer++)
            ok = param_overlay(which, (param_file){.bytes = input}, &rows, error);
        free(rows.items);
        if (ok || error->code == TEXSIM_ERROR_MEMORY)
            return ok;
    }
    return false;
}
