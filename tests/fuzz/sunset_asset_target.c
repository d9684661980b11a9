/* A zone, model, material or template, by the type that it claims. */
#include "base/reader.h"
#include "games/sunset_overdrive/format/asset.h"
#include "games/sunset_overdrive/format/world.h"
#include "support/damage.h"

static bool read_content(const dat1 *container, arena *memory, texsim_error *error)
{
    if (container->type == SUNSET_TYPE_ZONE)
        return sunset_zone_read(container, memory, &(sunset_zone){0}, error);
    if (container->type == SUNSET_TYPE_MODEL)
        return sunset_model_read(container, memory, &(sunset_model){0}, error);
    sunset_material material;
    if (!sunset_material_read(container, memory, &material, error))
        return false;
    sunset_texture_set textures;
    sunset_material_textures(&material, &material, &textures);
    return true;
}

FUZZ_TARGET(sunset_asset);

FUZZ_TARGET(sunset_asset)
{
    reader r = reader_over(input);
    buffer scratch = {0};
    arena memory = {0};
    dat1 container;
    bool ok = sunset_open_asset(input, reader_u32(&r), &scratch, &container, error) &&
              read_content(&container, &memory, error);
    arena_free(&memory);
    buffer_free(&scratch);
    return ok;
}
