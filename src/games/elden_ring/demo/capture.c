/* A synthetic capture, made from a replay. */
#include "games/elden_ring/demo/demo.h"

#include "base/geometry.h"
#include "base/random.h"
#include "base/text.h"
#include "commands/validate/key_index.h"
#include "table/csv.h"
#include "texsim/sim.h"

#include <string.h>

#define FRAMES 4
#define VIEW_METRES 120.0
#define WRONG_PERCENT 5
#define DECIMALS 4

static const texsim_vec3 render_offset = {-216, 40, 16};

static const char preface[] =
    "# SYNTHETIC: no game drew these frames. texsim demo took them from its own replay, and "
    "turned\n"
    "# about one slot in twenty to the wrong form. They show the format and prove nothing.\n";

typedef struct recorder {
    const texsim_scene *scene;
    key_index index;
    buffer table;
    rng mistakes;
    uint32_t frames;
    double due, interval;
} recorder;

static bool is_named(const indexed_texture *texture, const char *name)
{
    return !name || (text_starts_with_folded(texture->name, name) &&
                     text_equal_folded(texture->name + strlen(name),
                                       texture->form == TEXSIM_LOW ? "_l" : ""));
}

/* NULL if that form lacks the slot's texture. */
static const char *key_of(const recorder *r, const texsim_slot *slot, texsim_level form)
{
    for (size_t i = 0; i < r->index.textures.count; i++) {
        const indexed_texture *texture = &r->index.textures.items[i];
        if (texture->asset == slot->asset && texture->form == form &&
            is_named(texture, slot->texture))
            return texture->key;
    }
    return NULL;
}

static void write_point(buffer *out, texsim_vec3 in_scene)
{
    texsim_vec3 point = vec3_add(in_scene, render_offset);
    csv_rounded(out, point.x, DECIMALS);
    csv_rounded(out, point.y, DECIMALS);
    csv_rounded(out, point.z, DECIMALS);
}

static void write_slot(recorder *r, const texsim_frame *frame, const texsim_instance *instance,
                       const char *key)
{
    buffer_printf(&r->table, "synthetic-%u,", (unsigned)r->frames);
    csv_number(&r->table, frame->time);
    write_point(&r->table, frame->camera.position);
    csv_rounded(&r->table, frame->camera.fov_y, DECIMALS);
    write_point(&r->table, instance->origin);
    csv_text(&r->table, key);
    csv_end_row(&r->table);
}

static void write_use(recorder *r, const texsim_frame *frame, const texsim_instance *instance,
                      texsim_use_state use)
{
    const texsim_model *model = &r->scene->models[instance->model];
    for (uint32_t i = 0; i < model->slot_count; i++) {
        if (model->slots[i].asset != use.use.asset)
            continue;
        bool wrong = random_below(&r->mistakes, 100) < WRONG_PERCENT;
        bool full = (use.look == TEXSIM_LOOK_FULL) != wrong;
        const char *key = key_of(r, &model->slots[i], full ? TEXSIM_FULL : TEXSIM_LOW);
        if (key)
            write_slot(r, frame, instance, key);
    }
}

static bool on_frame(void *context, const texsim_sim *sim, const texsim_frame_record *record,
                     texsim_error *error)
{
    recorder *r = context;
    texsim_factors factors = texsim_sim_factors(sim);
    bool settled = record->ka == 1 && record->kb == 1 && !factors.gate && record->missing == 0;
    if (record->input.time < r->due || !settled)
        return true;
    r->frames++;
    r->due += r->interval;
    for (uint32_t i = 0; i < r->scene->instance_count; i++) {
        const texsim_instance *instance = &r->scene->instances[i];
        texsim_instance_state state = texsim_sim_instance(sim, i);
        if (state.look == TEXSIM_LOOK_INACTIVE || state.distance > VIEW_METRES ||
            isnan(instance->origin.x))
            continue;
        for (uint32_t use = 0; use < state.use_count; use++)
            write_use(r, &record->input, instance, texsim_sim_use(sim, i, use));
    }
    return buffer_check(&r->table, error);
}

bool demo_write_capture(const texsim_scene *scene, const texsim_trace *trace, const char *path,
                        const texsim_monitor *monitor, texsim_error *error)
{
    double start = trace->rows[0].time;
    double interval = (trace->rows[trace->row_count - 1].time - start) / FRAMES;
    recorder r = {.scene = scene, .due = start + interval / 2, .interval = interval};
    buffer_text(&r.table, preface);
    csv_header(&r.table, "capture,time,camera_x,camera_y,camera_z,fov_y,x,y,z,key");

    texsim_options options = texsim_options_default();
    options.decode = TEXSIM_DECODE_NONE;
    texsim_observer observer = {.context = &r, .on_frame = on_frame};
    texsim_setup setup = {scene, &options, NULL, &observer, 1, monitor};
    key_index_setup indexing = {.scene = scene, .monitor = monitor};
    texsim_summary *summary =
        key_index_build(&r.index, &indexing, error) ? texsim_replay(&setup, trace, error) : NULL;
    bool ok =
        summary && buffer_check(&r.table, error) && output_put(path, buffer_span(&r.table), error);
    texsim_summary_free(summary);
    key_index_free(&r.index);
    buffer_free(&r.table);
    return ok;
}
