/* Paints or lists the files, and builds a scene on them. */
#include "corpus.h"

#include "base/text.h"
#include "commands/demo/paint.h"
#include "games/elden_ring/format/dcx_write.h"
#include "games/elden_ring/format/tpf_write.h"
#include "games/sunset_overdrive/demo/texture_write.h"
#include "io/file.h"
#include "io/output.h"
#include "scene/measure.h"

#define PAINTED_SIDE 1024
#define PAINTED_LEVEL 9

bool corpus_add_file(texsim_scene *scene, const char *file, texsim_error *error)
{
    texsim_asset asset = {.name = file};
    asset.forms[TEXSIM_LOW] = (texsim_form){.exists = true,
                                            .bytes = MEASURE_UNKNOWN_BYTES,
                                            .stored = MEASURE_UNKNOWN_BYTES,
                                            .codec = MEASURE_UNKNOWN_CODEC,
                                            .file = file};
    uint64_t unmeasured;
    return measure_assets(scene->game, scene->root, &asset, 1, NULL, &unmeasured, error) &&
           texsim_scene_add_asset(scene, &asset, error);
}

static bool write_painted(const char *path, paint_material material, texsim_codec codec,
                          texsim_error *error)
{
    paint_recipe recipe = {material, PAINT_ALBEDO, material, PAINTED_SIDE};
    buffer pixels = {0}, package = {0}, file = {0};
    tpf_source source = {.name = "albedo"};
    bool ok = paint_texture(&recipe, PIXEL_BC3, &pixels, &source.texture, error);
    if (codec == TEXSIM_CODEC_LZ4)
        ok = ok && sunset_texture_write(&source.texture, NULL, true, &file, error);
    else
        ok = ok && tpf_write(&source, 1, &package, error) &&
             dcx_write(COMPRESSION_ZSTD, PAINTED_LEVEL, buffer_span(&package), &file, error);
    ok = ok && output_put(path, buffer_span(&file), error);
    buffer_free(&pixels);
    buffer_free(&package);
    buffer_free(&file);
    return ok;
}

static texsim_scene *keep_if(bool ok, texsim_scene *scene)
{
    if (ok)
        return scene;
    texsim_scene_free(scene);
    return NULL;
}

texsim_scene *corpus_paint(bench *b, texsim_codec codec, texsim_error *error)
{
    const char *game = codec == TEXSIM_CODEC_LZ4 ? "sunset-overdrive" : "elden-ring";
    const char *root = bench_text(b, "%s/painted-%s", b->work, texsim_codec_name(codec));
    texsim_scene *scene = texsim_scene_create(game, root, error);
    bool ok = scene && output_make_directory(root, error);
    for (paint_material material = 0; ok && material < PAINT_MATERIAL_COUNT; material++) {
        const char *name = bench_text(b, "%u", (unsigned)material);
        const char *path = bench_text(b, "%s/%s", root, name);
        ok = (file_examine(path).kind == FILE_REGULAR ||
              write_painted(path, material, codec, error)) &&
             corpus_add_file(scene, name, error);
    }
    return keep_if(ok, scene);
}

texsim_scene *corpus_list(const char *directory, texsim_error *error)
{
    directory_listing listing = {0};
    texsim_scene *scene = texsim_scene_create("elden-ring", directory, error);
    bool ok = scene && directory_list(directory, &listing, error);
    for (size_t i = 0; ok && i < listing.entries.count; i++)
        if (text_ends_with_folded(listing.entries.items[i].name, ".tpf.dcx"))
            ok = corpus_add_file(scene, listing.entries.items[i].name, error);
    directory_listing_free(&listing);
    return keep_if(ok, scene);
}
