/* Painting the Elden Ring demo's texture packages. */
#include "games/elden_ring/demo/game_files.h"

#include "games/elden_ring/format/dcx_write.h"
#include "games/elden_ring/format/game_paths.h"
#include "games/elden_ring/format/tpf_write.h"
#include "io/parallel.h"

#include <stdio.h>

typedef struct painted_package {
    buffer files[2]; /* by texsim_level */
    uint64_t decoded_sizes[2];
} painted_package;

/* Mods repack with either, so the demo has both. */
static compression method_of(size_t package)
{
    return package % 3 == 2 ? COMPRESSION_ZLIB : COMPRESSION_ZSTD;
}

static bool pack_form(size_t index, const texture_info *textures, texsim_level form,
                      painted_package *painted, texsim_error *error)
{
    const demo_package *package = &demo_packages[index];
    uint32_t first_mip = form == TEXSIM_LOW ? package->low_mip : 0;
    char names[DEMO_TEXTURES_PER_PACKAGE][32];
    tpf_source sources[DEMO_TEXTURES_PER_PACKAGE];
    for (size_t i = 0; i < DEMO_TEXTURES_PER_PACKAGE; i++) {
        snprintf(names[i], sizeof names[i], "AET%s_%c%s", package->name + 3,
                 DEMO_TEXTURE_SUFFIXES[i], form == TEXSIM_LOW ? "_l" : "");
        sources[i] = (tpf_source){
            names[i], texture_mip_range(&textures[i], first_mip, textures[i].mips - first_mip)};
    }
    buffer content = {0};
    bool ok = tpf_write(sources, DEMO_TEXTURES_PER_PACKAGE, &content, error) &&
              dcx_write(method_of(index), COMPRESS_FAST, buffer_span(&content),
                        &painted->files[form], error);
    painted->decoded_sizes[form] = content.size;
    buffer_free(&content);
    return ok;
}

static bool paint_package(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    (void)worker;
    painted_package *painted = (painted_package *)context + index;
    const demo_package *package = &demo_packages[index];
    paint_recipe albedo = {package->material, PAINT_ALBEDO, index + 1, package->side};
    paint_recipe normal = albedo;
    normal.map = PAINT_NORMAL;

    buffer pixels[DEMO_TEXTURES_PER_PACKAGE] = {0};
    texture_info textures[DEMO_TEXTURES_PER_PACKAGE];
    bool ok = paint_texture(&albedo, PIXEL_BC1, &pixels[0], &textures[0], error) &&
              paint_texture(&normal, PIXEL_BC7, &pixels[1], &textures[1], error) &&
              pack_form(index, textures, TEXSIM_FULL, painted, error) &&
              pack_form(index, textures, TEXSIM_LOW, painted, error);
    buffer_free(&pixels[0]);
    buffer_free(&pixels[1]);
    return ok;
}

static bool put_package(output_set *set, size_t index, const painted_package *painted,
                        texsim_asset *asset, arena *names, texsim_error *error)
{
    *asset = (texsim_asset){.name = demo_packages[index].name, .pin = demo_packages[index].pin};
    for (texsim_level form = TEXSIM_FULL; form <= TEXSIM_LOW; form++) {
        const char *path =
            arena_text(names, game_package_path(asset->name, form == TEXSIM_LOW).text, error);
        asset->forms[form] = (texsim_form){.exists = true,
                                           .bytes = painted->decoded_sizes[form],
                                           .stored = painted->files[form].size,
                                           .codec = compression_codec(method_of(index)),
                                           .file = path};
        if (!path || !output_set_put(set, path, buffer_span(&painted->files[form]), error))
            return false;
    }
    return true;
}

bool demo_put_elden_ring_packages(output_set *set, texsim_asset assets[DEMO_PACKAGE_COUNT],
                                  arena *names, const texsim_monitor *monitor, texsim_error *error)
{
    painted_package painted[DEMO_PACKAGE_COUNT] = {0};
    parallel_work work = {.task = "painting Elden Ring's textures",
                          .count = DEMO_PACKAGE_COUNT,
                          .context = painted,
                          .job = paint_package};
    bool ok = parallel_run(&work, monitor, error);
    for (size_t i = 0; i < DEMO_PACKAGE_COUNT; i++) {
        ok = ok && put_package(set, i, &painted[i], &assets[i], names, error);
        buffer_free(&painted[i].files[TEXSIM_FULL]);
        buffer_free(&painted[i].files[TEXSIM_LOW]);
    }
    return ok;
}
