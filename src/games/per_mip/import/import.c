/* Importing a glTF level: the steps in order, and what the user is told. */
#include "base/error.h"
#include "base/monitor.h"
#include "base/number.h"
#include "games/per_mip/game.h"
#include "games/per_mip/import/importer.h"
#include "io/file.h"
#include "io/path.h"
#include "report/quantity.h"
#include "scene/textures.h"
#include "trace/import/gltf_rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_FORMAT "BC7"
#define NAME_BYTES 160 /* of a name from the file; the rest of a row_name is for suffixes */

/* Metres. Outside these, the file is probably in another unit. */
#define SMALLEST_LEVEL 1.0
#define LARGEST_LEVEL 10000.0
#define LARGEST_USUAL_SPAN 100.0

row_name level_name(const char *name, const char *kind, size_t index)
{
    row_name row;
    byte_span bytes = span_of_text(name + strspn(name, " \t\r\n"));
    bytes.size = text_valid_length((byte_span){bytes.data, MIN(bytes.size, NAME_BYTES)});
    if (bytes.size > 0)
        snprintf(row.text, sizeof row.text, "%.*s", (int)bytes.size, (const char *)bytes.data);
    else
        snprintf(row.text, sizeof row.text, "%s%zu", kind, index);
    return row;
}

row_name level_unique_name(const level_import *im, name_finder *find, row_name name, size_t index)
{
    size_t length = strlen(name.text);
    for (size_t attempt = 0; find(im->scene, name.text) != TEXSIM_NONE; attempt++)
        snprintf(name.text + length, sizeof name.text - length, attempt ? "#%zu-%zu" : "#%zu",
                 index, attempt);
    return name;
}

/* Adds "N NOUNs: REST" to the scene's notes, unless N is 0. */
static bool add_counted_note(level_import *im, uint64_t count, const char *noun, const char *rest,
                             texsim_error *error)
{
    if (count == 0)
        return true;
    buffer text = {0};
    buffer_count(&text, count, noun);
    buffer_printf(&text, " %s", rest);
    char *note = buffer_take_text(&text, error);
    bool ok = note && texsim_scene_add_note(im->scene, note, error);
    free(note);
    return ok;
}

static bool add_notes(level_import *im, texsim_error *error)
{
    const import_counts *n = &im->counts;
    char pictures[160], scaled[160];
    snprintf(pictures, sizeof pictures,
             "gave only a size, and each counts as a full mip chain in %s (assumed).",
             pixel_format_name(im->picture_format));
    snprintf(scaled, sizeof scaled,
             "The file's positions were multiplied by %s. A camera path in the file's unit needs "
             "the same --scale in import trace.",
             number_format(im->options->scale).text);
    texsim_scene_set_incomplete(im->scene,
                                &(texsim_incomplete){.unmeasured_forms = n->unread_images,
                                                     .missing_models = n->hidden_nodes});
    return add_counted_note(im, n->picture_images, "image", pictures, error) &&
           add_counted_note(im, n->one_mip_images, "image",
                            "had no smaller mips, and so cannot be streamed.", error) &&
           add_counted_note(im, n->unread_images, "image",
                            "could not be read, and so memory is understated.", error) &&
           add_counted_note(im, n->compressed_primitives, "textured primitive",
                            "had Draco or meshopt geometry, which gives a box but no spans. The "
                            "box's longest side is used (assumed).",
                            error) &&
           add_counted_note(
               im, n->hidden_nodes, "node",
               "had GPU instances under meshopt, which cannot be placed and are left out.",
               error) &&
           add_counted_note(
               im, n->skinned_nodes, "node",
               "had a skin, whose box is taken at rest and without its joints (assumed).", error) &&
           add_counted_note(
               im, n->estimated_primitives, "primitive",
               "had too many unevenly scaled copies to measure each, so their spans are estimates.",
               error) &&
           (im->options->scale == 0 || im->options->scale == 1 ||
            texsim_scene_add_note(im->scene, scaled, error));
}

static bool check_options(level_import *im, texsim_error *error)
{
    const texsim_gltf_import *options = im->options;
    if (!(options->scale >= 0 && isfinite(options->scale)) || !(options->range >= 0))
        return FAIL(error, TEXSIM_ERROR_USAGE, "--scale and --range must be above 0");
    im->picture_format = texture_format_named(options->format ? options->format : DEFAULT_FORMAT);
    return im->picture_format != PIXEL_UNKNOWN ||
           FAIL(error, TEXSIM_ERROR_USAGE,
                "--format \"%s\" is unknown; give BC1 to BC7, RGBA8, or another name that inspect "
                "prints",
                options->format);
}

static bool prepare(level_import *im, texsim_error *error)
{
    const json_t *json = im->gltf.json;
    char *folder = path_parent(im->options->file, error);
    im->scene = folder ? texsim_scene_create(PER_MIP, folder, error) : NULL;
    free(folder);
    im->materials = array_new(json_array_size(json_object_get(json, "materials")),
                              sizeof *im->materials, error);
    im->images =
        array_new(json_array_size(json_object_get(json, "images")), sizeof *im->images, error);
    im->image_assets = json_object();
    return im->scene && im->materials && im->images && (im->image_assets || FAIL_MEMORY(error));
}

bool level_import_run(level_import *im, byte_span bytes, texsim_error *error)
{
    if (!check_options(im, error))
        return false;
    bool ok = gltf_open(&im->gltf, im->options->file, bytes, error) && prepare(im, error) &&
              level_place_meshes(im, error) && level_add_meshes(im, error) && add_notes(im, error);
    if (ok && im->scene->instance_count == 0)
        ok = FAIL(error, TEXSIM_ERROR_INPUT, "%s",
                  im->counts.hidden_nodes
                      ? "all its meshes are GPU instances under meshopt; export the file again "
                        "without that compression"
                      : "its scene has no meshes; for a camera path alone, use import trace");
    if (!ok && error->code != TEXSIM_ERROR_CANCELLED)
        error_name_file(error, im->options->file);
    return ok;
}

void level_import_free(level_import *im)
{
    gltf_close(&im->gltf);
    texsim_scene_free(im->scene);
    free(im->copies.items);
    free(im->materials);
    free(im->images);
    json_decref(im->image_assets);
}

typedef struct span_census {
    uint64_t slots, with_span;
    double usual; /* the geometric mean, in metres; 0 if there are none */
} span_census;

static span_census count_spans(const texsim_scene *scene)
{
    span_census census = {0};
    double logarithms = 0;
    for (uint32_t i = 0; i < scene->instance_count; i++) {
        const texsim_model *model = &scene->models[scene->instances[i].model];
        census.slots += model->slot_count;
        for (uint32_t k = 0; k < model->slot_count; k++) {
            if (model->slots[k].span > 0) {
                census.with_span++;
                logarithms += log(model->slots[k].span * texsim_scene_span_scale(scene, i));
            }
        }
    }
    census.usual = census.with_span ? exp(logarithms / (double)census.with_span) : 0;
    return census;
}

static void warn_of_units(const level_import *im, texsim_vec3 size, double usual_span)
{
    double longest = fmax(fmax(size.x, size.y), size.z);
    if (longest < SMALLEST_LEVEL)
        monitor_warn(im->monitor,
                     "%s: the level is only %s m across; if its units are not metres, give --scale "
                     "with the metres in one unit",
                     im->options->file, number_format_rounded(longest, 4).text);
    else if (longest > LARGEST_LEVEL || usual_span > LARGEST_USUAL_SPAN)
        monitor_warn(im->monitor,
                     "%s: the level is %s m across%s; if its units are not metres, give --scale, "
                     "such as 0.01 for centimetres",
                     im->options->file, number_format_rounded(longest, 0).text,
                     usual_span > LARGEST_USUAL_SPAN ? ", and its textures cover over 100 m each"
                                                     : "");
}

static void describe_textures(const level_import *im, span_census spans, buffer *text)
{
    const texsim_scene *scene = im->scene;
    uint64_t bytes = 0, files = 0;
    for (uint32_t i = 0; i < scene->asset_count; i++) {
        bytes += scene->assets[i].forms[TEXSIM_LOW].bytes;
        files += scene->assets[i].forms[TEXSIM_LOW].file != NULL;
    }
    buffer_text(text, "Textures   ");
    buffer_count(text, scene->asset_count, "image");
    buffer_printf(text, ", %s with all mips", AS_BYTES(bytes));
    if (files > 0)
        buffer_printf(text, "; a replay really reads %s of them", AS_COUNT(files));
    buffer_text(text, "\n");
    if (spans.slots == 0)
        return;
    buffer_printf(text, "Spans      known for %s of ", AS_COUNT(spans.with_span));
    buffer_count(text, spans.slots, "slot");
    if (spans.with_span > 0) {
        buffer_text(text, ", from ");
        buffer_count(text, im->counts.triangles, "triangle");
        buffer_printf(text, "; typically %s m",
                      number_format_rounded(spans.usual, spans.usual < 1 ? 3 : 1).text);
    }
    buffer_text(text, "\n");
}

static char *summarise(level_import *im, texsim_error *error)
{
    const texsim_scene *scene = im->scene;
    size_t cameras;
    if (!gltf_count_moving_cameras(&im->gltf, &cameras, error))
        return NULL;
    texsim_vec3 size = vec3_subtract(scene->bounds.max, scene->bounds.min);
    span_census spans = count_spans(scene);
    warn_of_units(im, size, spans.usual);
    if (scene->asset_count == 0)
        monitor_warn(im->monitor,
                     "%s: no texture is counted, so every replay takes 0 bytes; export with "
                     "materials and images turned on",
                     im->options->file);

    buffer text = {0};
    buffer_text(&text, "Level      ");
    buffer_count(&text, scene->instance_count, "instance");
    buffer_text(&text, " of ");
    buffer_count(&text, scene->model_count, "model");
    buffer_printf(&text, ", in %s x %s x %s m\n", number_format_rounded(size.x, 2).text,
                  number_format_rounded(size.y, 2).text, number_format_rounded(size.z, 2).text);
    describe_textures(im, spans, &text);
    for (size_t i = 0; i < scene->note_count; i++)
        buffer_printf(&text, "%-11s%s\n", i ? "" : "Notes", scene->notes[i]);
    buffer_text(&text, "\nWrote ");
    buffer_escaped(&text, im->options->out);
    buffer_text(
        &text, cameras
                   ? ". The file has a moving camera, so it can be the trace too.\n"
                   : ". If you have no trace to replay, `texsim import trace --tour` makes one.\n");
    return buffer_take_text(&text, error);
}

char *texsim_import_gltf(const texsim_gltf_import *options, const texsim_monitor *monitor,
                         texsim_error *error)
{
    if (!options || !options->file || !options->out) {
        texsim_fail(error, TEXSIM_ERROR_USAGE, "a glTF import needs a file and a folder to write");
        return NULL;
    }
    level_import im = {.options = options, .monitor = monitor};
    buffer bytes = {0};
    char *summary = NULL;
    if (file_read(options->file, LIMIT_GLTF_BYTES, &bytes, error) &&
        level_import_run(&im, buffer_span(&bytes), error))
        summary = summarise(&im, error);
    if (summary && !texsim_scene_save(im.scene, options->out, error)) {
        free(summary);
        summary = NULL;
    }
    level_import_free(&im);
    buffer_free(&bytes);
    return summary;
}
