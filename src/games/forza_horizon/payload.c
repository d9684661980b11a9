/* Forza Horizon's forms: entries of an archive, each a splat map or a layer file. */
#include "scene/payload.h"

#include "games/forza_horizon/format/splat.h"
#include "games/forza_horizon/game.h"

static bool check(byte_span bytes, texsim_error *error)
{
    layer_file file;
    return splat_recognise(bytes) ? splat_check(bytes, error)
                                  : layer_file_parse(bytes, &file, error);
}

const payload_reader forza_horizon_payload = {.check = check};
