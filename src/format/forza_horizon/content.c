/* Checking a file of Forza Horizon's ground, of either kind. */
#include "format/forza_horizon/content.h"

#include "format/forza_horizon/splat.h"

bool forza_check_content(byte_span bytes, texsim_error *error)
{
    if (!splat_recognise(bytes)) {
        layer_file file;
        return layer_file_parse(bytes, &file, error);
    }
    splat_map map;
    bool whole = splat_parse(bytes, &map, error);
    splat_free(&map);
    return whole;
}
