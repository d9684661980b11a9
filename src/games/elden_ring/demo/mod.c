/* The demo's texture pack. It has the usual faults, and no error that `fit` cannot mend. */
#include "games/elden_ring/demo/demo.h"

#include "games/elden_ring/format/game_paths.h"
#include "io/parallel.h"

typedef enum flaw { SOUND, WITHOUT_TWIN, WITHOUT_MIPS, UNCOMPRESSED } flaw;

/* The last is a leftover that no model uses. */
static const struct {
    const char *name;
    paint_material material;
    uint32_t side;
    flaw flaw;
} replacements[] = {
    {"aet003_347", PAINT_SAND, 1024, SOUND},        {"aet007_050", PAINT_GRASS, 1024, SOUND},
    {"aet110_002", PAINT_WOOD, 1024, WITHOUT_TWIN}, {"aet110_020", PAINT_WOOD, 256, UNCOMPRESSED},
    {"aet110_021", PAINT_METAL, 256, WITHOUT_MIPS}, {"aet900_001", PAINT_BRICK, 64, WITHOUT_TWIN},
};

#define TWIN_MIP 2

static bool paint_replacement(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    (void)worker;
    buffer *files = (buffer *)context + 2 * index;
    flaw fault = replacements[index].flaw;
    demo_package package = {replacements[index].name, replacements[index].material,
                            replacements[index].side, .low_mip = TWIN_MIP};
    const pixel_format plain[] = {PIXEL_RGBA8, demo_texture_formats[1]};
    demo_textures painted = {0};
    uint64_t size;
    bool ok =
        demo_paint_textures(&package, DEMO_PACKAGE_COUNT + index + 1,
                            fault == UNCOMPRESSED ? plain : demo_texture_formats, &painted,
                            error) &&
        (fault == WITHOUT_TWIN || demo_pack_form(&package, &painted, TEXSIM_LOW, COMPRESSION_ZLIB,
                                                 &files[TEXSIM_LOW], &size, error));
    if (ok && fault == WITHOUT_MIPS)
        painted.textures[0] = texture_mip_range(&painted.textures[0], 0, 1);
    ok = ok && demo_pack_form(&package, &painted, TEXSIM_FULL, COMPRESSION_ZLIB,
                              &files[TEXSIM_FULL], &size, error);
    demo_textures_free(&painted);
    return ok;
}

bool demo_write_mod(const char *folder, const texsim_monitor *monitor, texsim_error *error)
{
    buffer files[2 * COUNT_OF(replacements)] = {0};
    parallel_work work = {.task = "painting a mod's textures",
                          .count = COUNT_OF(replacements),
                          .context = files,
                          .job = paint_replacement};
    output_set *set = parallel_run(&work, monitor, error) ? output_set_create(folder, error) : NULL;
    bool ok = set != NULL;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        game_path path = game_package_path(replacements[i / 2].name, i % 2 == TEXSIM_LOW);
        ok = ok &&
             (files[i].size == 0 || output_set_put(set, path.text, buffer_span(&files[i]), error));
        buffer_free(&files[i]);
    }
    ok = ok && output_set_commit(set, error);
    output_set_free(set);
    return ok;
}
