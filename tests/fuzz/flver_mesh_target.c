/* A model's triangles. */
#include "support/damage.h"

#include "games/elden_ring/format/flver.h"

#include <math.h>
#include <stdlib.h>

FUZZ_TARGET(flver_mesh);

FUZZ_TARGET(flver_mesh)
{
    flver_surface surfaces[LIMIT_MODEL_MATERIALS] = {0};
    bool ok = flver_measure(input, surfaces, error);
    for (size_t i = 0; i < LIMIT_MODEL_MATERIALS; i++) {
        double span = surfaces[i].triangles > 0 ? flver_surface_span(&surfaces[i]) : 0;
        if (!isfinite(span) || span < 0)
            abort();
    }
    return ok;
}
