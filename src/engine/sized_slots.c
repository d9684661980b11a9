/* Finding each slot's texture, and the sizes that it can draw. */
#include "engine/sized_slots.h"

#include "base/sort.h"
#include "engine/sharpness.h"
#include "scene/repackage.h"
#include "scene/textures.h"

static double log_size(texsim_texture_form form)
{
    return log2((double)form.width * form.height) / 2;
}

/* Each slot has its own copy, so that a model's lie together in memory. */
static const double *list_sizes(arena *memory, const texsim_scene *scene,
                                const texsim_texture *texture, texsim_error *error)
{
    uint32_t length = scene_chain_length(scene, texture->asset);
    double *sizes = arena_new(memory, DRAWN_FULL + length, sizeof *sizes, error);
    if (!sizes)
        return NULL;
    sizes[DRAWN_LOW] = log_size(texture_drawn_at(scene, texture, TEXSIM_LOW));
    for (uint32_t i = 0; i < length; i++)
        sizes[DRAWN_FULL + i] =
            log_size(texture_form_from_mip(texture->forms[TEXSIM_FULL], length - 1 - i));
    return sizes;
}

static int compare_slots(const void *a, const void *b)
{
    const sized_slot *left = a, *right = b;
    return left->use != right->use ? ORDER(left->use, right->use) : ORDER(left->slot, right->slot);
}

static bool list_model(sized_slots *sized, const rules *r, uint32_t index, texsim_error *error)
{
    const texsim_scene *scene = r->scene;
    const texsim_model *model = &scene->models[index];
    size_t room = scene->texture_count > 0 ? model->slot_count : 0;
    sized_slot *slots = arena_new(&sized->memory, room, sizeof *slots, error);
    if (!slots)
        return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < room; i++) {
        const texsim_slot *slot = &model->slots[i];
        uint32_t texture = texsim_scene_find_texture(scene, slot);
        if (texture == TEXSIM_NONE)
            continue;
        slots[count] = (sized_slot){
            .slot = i,
            .use = rules_find_use(r, index, slot->asset),
            .asset = slot->asset,
            .log_span = slot->span > 0 ? log2(slot->span) : NAN,
            .log_full = log_size(scene->textures[texture].forms[TEXSIM_FULL]),
            .log_drawn = list_sizes(&sized->memory, scene, &scene->textures[texture], error),
        };
        if (!slots[count++].log_drawn)
            return false;
    }
    array_sort(slots, count, sizeof *slots, compare_slots);
    sized->models[index] = (sized_model){slots, count};
    sized->count += count;
    sized->unsized_count += model->slot_count - count;
    return true;
}

bool sized_slots_list(sized_slots *sized, const rules *r, texsim_error *error)
{
    sized->models = arena_new(&sized->memory, r->scene->model_count, sizeof *sized->models, error);
    bool ok = sized->models != NULL;
    for (uint32_t i = 0; ok && i < r->scene->model_count; i++)
        ok = list_model(sized, r, i, error);
    return ok;
}

void sized_slots_free(sized_slots *sized)
{
    arena_free(&sized->memory);
}

span_source span_source_of(const texsim_scene *scene, uint32_t instance, const texsim_box *box)
{
    double scale = texsim_scene_span_scale(scene, instance);
    return (span_source){scale == 1 ? 0 : log2(scale), log2(sharpness_box_side(box))};
}
