/* A layer file of Forza Horizon's ground, and its pixels. */
#include "games/forza_horizon/format/layer_file.h"
#include "support/damage.h"

FUZZ_TARGET(layer_file);

FUZZ_TARGET(layer_file)
{
    layer_file file;
    bool ok = layer_file_parse(input, &file, error);
    for (uint32_t i = 0; ok && i < file.record_count; i++) {
        image picture = {0};
        ok = !layer_record_is_decoded(&file.records[i]) ||
             layer_record_draw(&file, &file.records[i], &picture, error);
        image_free(&picture);
    }
    return ok;
}
