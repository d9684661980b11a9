/* A glTF or GLB level, imported as a scene. */
#include "games/per_mip/import/importer.h"
#include "support/damage.h"

FUZZ_TARGET(gltf);

FUZZ_TARGET(gltf)
{
    /* Its other files are looked for in a folder that does not exist. */
    const texsim_gltf_import options = {.file = "no-such-folder/level.glb"};
    level_import im = {.options = &options};
    bool ok = level_import_run(&im, input, error);
    level_import_free(&im);
    return ok;
}
