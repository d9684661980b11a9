/* Checking a file of Forza Horizon's ground, of either kind. */
#include "games/forza_horizon/format/content.h"

#include "games/forza_horizon/format/splat.h"

bool forza_check_content(byte_span bytes, texsim_error *error)
{
    layer_file file;
    return splat_recognise(bytes) ? splat_check(bytes, error)
                                  : layer_file_parse(bytes, &file, error);
}
