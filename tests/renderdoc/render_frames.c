/* Stands in for the game: draws frames of a scene under RenderDoc, with forms chosen by its own
 * reading of the rule, and some wrong on purpose.
 *
 *     render_frames SCENE TRACE SHADERS OUT
 *
 * It writes OUT/frameN_capture.rdc, and prints what validation should say of each slot. */
#include "renderer.h"

#include "base/arena.h"
#include "base/geometry.h"
#include "base/random.h"
#include "base/text.h"
#include "games/elden_ring/format/tpf.h"
#include "scene/form_reader.h"
#include "texsim/trace.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VIEW_METRES 70
#define INSTANCES_A_FRAME 20
#define WRONG_ONE_IN 8
#define BATCH_ONE_IN 8
#define KEYED_BYTES 65536
#define GROUP_LENGTH 6 /* of "aet110" */

static const double fields_of_view[] = {43, 62.5, 30};
static const texsim_vec3 render_offset = {-216, 40, 16};

typedef struct game_texture {
    uint32_t asset;
    texsim_level form;
    texture_info info; /* its pixels are a copy */
    VkImageView view;  /* uploaded at first use */
} game_texture;

typedef struct game {
    const texsim_scene *scene;
    ARRAY(game_texture) textures;
    arena pixels;
    gpu gpu;
    renderer *renderer;
    texsim_camera camera;
    rng chance;
    texsim_error error;
} game;

typedef struct choice {
    texsim_level form;
    const char *verdict;
} choice;

static void require(const game *g, bool ok)
{
    if (!ok)
        gpu_fail(g->error.message);
}

static void load_package(game *g, form_reader *forms, uint32_t asset, texsim_level form)
{
    byte_span file;
    tpf_package tpf;
    require(g, form_reader_read(forms, asset, form, &file, &g->error));
    uint8_t *copy = arena_new(&g->pixels, file.size, 1, &g->error);
    require(g, copy != NULL);
    file.data = memcpy(copy, file.data, file.size);
    require(g, tpf_open(file, &tpf, &g->error));
    for (uint32_t i = 0; i < tpf.count; i++) {
        tpf_entry entry;
        require(g, tpf_next(&tpf, &entry, &g->error));
        game_texture texture = {asset, form, entry.texture, VK_NULL_HANDLE};
        require(g, ARRAY_PUSH(&g->textures, texture, &g->error));
    }
}

static void load_world(game *g, const char *scene)
{
    g->scene = texsim_scene_load(scene, NULL, NULL, &g->error);
    form_reader *forms = g->scene ? form_reader_create(g->scene, &g->error) : NULL;
    require(g, forms != NULL);
    for (uint32_t asset = 0; asset < g->scene->asset_count; asset++) {
        load_package(g, forms, asset, TEXSIM_FULL);
        load_package(g, forms, asset, TEXSIM_LOW);
    }
    form_reader_free(forms);
}

/* A slot takes its package's textures in turn. */
static const game_texture *texture_of(game *g, uint32_t asset, texsim_level form, uint32_t slot)
{
    game_texture *all = g->textures.items;
    size_t end = 0, count = 0;
    for (size_t i = 0; i < g->textures.count; i++)
        if (all[i].asset == asset && all[i].form == form) {
            end = i + 1;
            count++;
        }
    if (count == 0)
        gpu_fail("finding a texture in a package");
    game_texture *texture = &all[end - count + slot % count];
    if (!texture->view)
        texture->view = gpu_upload_texture(&g->gpu, &texture->info);
    return texture;
}

static bool has_copy_in_another_group(const game *g, const game_texture *texture)
{
    const texture_info *ours = &texture->info;
    size_t size = MIN(pixel_surface_size(ours->format, ours->width, ours->height), KEYED_BYTES);
    for (size_t i = 0; i < g->textures.count; i++) {
        const game_texture *other = &g->textures.items[i];
        if (other->info.width == ours->width && other->info.height == ours->height &&
            span_starts_with(other->info.pixels, ours->pixels.data, size) &&
            strncmp(g->scene->assets[other->asset].name, g->scene->assets[texture->asset].name,
                    GROUP_LENGTH) != 0)
            return true;
    }
    return false;
}

static double distance_to(const game *g, const texsim_instance *instance)
{
    texsim_vec3 at = g->camera.position, min = instance->box.min, max = instance->box.max;
    texsim_vec3 nearest = {fmin(fmax(at.x, min.x), max.x), fmin(fmax(at.y, min.y), max.y),
                           fmin(fmax(at.z, min.z), max.z)};
    return vec3_length(vec3_subtract(nearest, at));
}

static choice choose(game *g, const texsim_instance *instance, const texsim_asset *asset)
{
    const texsim_draw_param *row =
        instance->draw_param == TEXSIM_NONE ? NULL : &g->scene->draw_params[instance->draw_param];
    if (!row || row->border == 0 || row->border == 9999)
        return (choice){TEXSIM_LOW, "left_out"};

    double d = distance_to(g, instance) * tan(g->camera.fov_y / 2 * RADIANS_PER_DEGREE) /
               tan(21.5 * RADIANS_PER_DEGREE);
    bool full = d < (row->border - row->play) * row->scale;
    if (asset->pin != TEXSIM_PIN_NONE)
        full = asset->pin == TEXSIM_PIN_FULL;
    else if (!full && d < (row->border + row->play) * row->scale)
        return (choice){(texsim_level)random_below(&g->chance, 2), "in_band"};

    if (random_below(&g->chance, WRONG_ONE_IN) == 0)
        return full ? (choice){TEXSIM_LOW, "too_low"} : (choice){TEXSIM_FULL, "too_high"};
    return (choice){full ? TEXSIM_FULL : TEXSIM_LOW, "agree"};
}

/* A mesh is a pair of a model's slots. The other passes, and the slot that is never sampled, get
 * the other form, which validation would notice if the exporter let them through. */
static void draw_mesh(game *g, const texsim_instance *instance, uint32_t first_slot, uint32_t batch)
{
    const texsim_model *model = &g->scene->models[instance->model];
    uint32_t slots = MIN(RENDERER_SAMPLED, model->slot_count - first_slot);
    render_draw draw = {PASS_GBUFFER, .instances = batch};
    for (uint32_t i = 0; i < batch; i++)
        draw.origins[i] = vec3_add(instance->origin, render_offset);
    render_draw decoy = draw;
    decoy.pass = random_below(&g->chance, 4) == 0 ? PASS_VELOCITY : PASS_SHADOW;

    const char *assets[RENDERER_SAMPLED], *verdicts[RENDERER_SAMPLED];
    for (uint32_t i = 0; i < slots; i++) {
        uint32_t slot = first_slot + i, asset = model->slots[slot].asset;
        choice chosen = choose(g, instance, &g->scene->assets[asset]);
        const game_texture *texture = texture_of(g, asset, chosen.form, slot);
        draw.sampled[i] = texture->view;
        draw.never_sampled = decoy.sampled[i] = texture_of(g, asset, !chosen.form, slot)->view;
        bool shared = has_copy_in_another_group(g, texture);
        assets[i] = shared ? "" : g->scene->assets[asset].name;
        verdicts[i] = shared ? "ambiguous" : chosen.verdict;
    }
    renderer_add(g->renderer, &draw);
    renderer_add(g->renderer, &decoy);
    for (uint32_t copy = 0; copy < batch; copy++)
        for (uint32_t i = 0; i < slots; i++)
            printf("slot %s %s %u %s\n", instance->name, assets[i], batch, verdicts[i]);
}

/* Instances at one origin would be ambiguous, and a slot planted there could go unreported. */
static bool stands_alone(const texsim_scene *scene, const texsim_instance *instance)
{
    uint32_t near = 0;
    for (uint32_t i = 0; i < scene->instance_count; i++)
        near += texsim_distance(scene->instances[i].origin, instance->origin) < 0.1;
    return near == 1;
}

/* Any distance is as likely as another, though there are more instances further out. */
static const texsim_instance *pick_instance(game *g)
{
    double wanted = random_between(&g->chance, 0, VIEW_METRES), least = INFINITY;
    const texsim_instance *picked = NULL;
    for (uint32_t i = 0; i < g->scene->instance_count; i++) {
        const texsim_instance *instance = &g->scene->instances[i];
        double miss = fabs(distance_to(g, instance) - wanted);
        if (miss < least && stands_alone(g->scene, instance)) {
            least = miss;
            picked = instance;
        }
    }
    if (!picked)
        gpu_fail("finding an instance with an origin of its own");
    return picked;
}

static void draw_frame(game *g, const char *stem)
{
    for (uint32_t i = 0; i < INSTANCES_A_FRAME; i++) {
        const texsim_instance *instance = pick_instance(g);
        uint32_t batch = i % BATCH_ONE_IN == 1 ? RENDERER_MOST_BATCHED : 1;
        uint32_t slots = g->scene->models[instance->model].slot_count;
        for (uint32_t slot = 0; slot < slots; slot += RENDERER_SAMPLED)
            draw_mesh(g, instance, slot, batch);
    }
    texsim_camera shifted = {vec3_add(g->camera.position, render_offset), g->camera.fov_y};
    renderer_capture(g->renderer, shifted, stem);
}

int main(int argc, char **argv)
{
    if (argc != 5)
        gpu_fail("usage: render_frames SCENE TRACE SHADERS OUT");
    static game g;
    load_world(&g, argv[1]);
    texsim_trace *trace = texsim_trace_load(argv[2], NULL, &g.error);
    require(&g, trace != NULL);
    g.gpu = gpu_create();
    g.renderer = renderer_create(&g.gpu, argv[3]);

    for (size_t frame = 0; frame < COUNT_OF(fields_of_view); frame++) {
        size_t row = (frame + 1) * trace->row_count / (COUNT_OF(fields_of_view) + 1);
        g.camera = (texsim_camera){trace->rows[row].camera.position, fields_of_view[frame]};
        char *stem = text_printf(&g.error, "%s/frame%zu", argv[4], frame);
        require(&g, stem != NULL);
        draw_frame(&g, stem);
        free(stem);
    }
    texsim_trace_free(trace);
    return EXIT_SUCCESS;
}
