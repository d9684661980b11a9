/* A validation's folder, and its table of every slot. */
#include "commands/validate/validation.h"
#include "table/csv.h"
#include "texsim/records.h"

#include <stdlib.h>

#define DECIMALS 3

static const char *form_name(int form)
{
    return form == FORM_UNKNOWN ? NULL : texsim_level_name((texsim_level)form);
}

static void write_names(buffer *out, const texsim_validation *v, const capture_row *row,
                        const judged_slot *slot)
{
    const texsim_scene *scene = v->scene;
    const capture_texture *given = &v->capture->textures.items[row->texture];
    const texsim_instance *instance =
        slot->instance == TEXSIM_NONE ? NULL : &scene->instances[slot->instance];
    csv_text(out, instance ? instance->name : row->instance);
    csv_text(out, instance ? scene->models[instance->model].name : NULL);
    if (instance && instance->draw_param != TEXSIM_NONE)
        csv_integer(out, scene->draw_params[instance->draw_param].id);
    else
        csv_empty(out);
    csv_text(out, slot->asset == TEXSIM_NONE ? given->asset : scene->assets[slot->asset].name);
    csv_text(out, given->name);
    csv_text(out, given->key);
}

static void write_slot(buffer *out, const texsim_validation *v, const capture_row *row,
                       const judged_slot *slot)
{
    csv_count(out, row->line);
    csv_text(out, v->capture->frames.items[row->frame]);
    write_names(out, v, row, slot);
    csv_count(out, row->batch);
    csv_rounded(out, slot->d, DECIMALS);
    csv_rounded(out, slot->border, DECIMALS);
    csv_text(out, form_name(slot->form));
    csv_text(out, form_name(slot_predicted_form(slot)));
    csv_text(out, texsim_verdict_name(slot->verdict));
    csv_text(out, obstacle_describe(slot->obstacle)->name);
    csv_end_row(out);
}

static bool write_slots(const texsim_validation *v, output_set *set, texsim_error *error)
{
    output_file *file = output_set_open(set, "slots.csv", error);
    if (!file)
        return false;
    buffer out = {0};
    csv_header(&out, "line,capture,instance,model,draw_param,asset,texture,key,batch,d,border,"
                     "observed,predicted,verdict,reason");
    bool ok = true;
    for (size_t i = 0; ok && i < v->capture->rows.count; i++) {
        write_slot(&out, v, &v->capture->rows.items[i], &v->slots[i]);
        ok = csv_spill(&out, file, error);
    }
    ok = ok && csv_flush(&out, file, error);
    buffer_free(&out);
    return ok;
}

bool texsim_validation_save(const texsim_validation *validation, const char *directory,
                            texsim_error *error)
{
    char *json = texsim_validation_json(validation, error);
    output_set *set = json ? output_set_create(directory, error) : NULL;
    bool ok = set && write_slots(validation, set, error) &&
              validation_plot(validation, set, "distances.png", error) &&
              output_set_put(set, "validation.json", span_of_text(json), error) &&
              output_set_commit(set, error);
    output_set_free(set);
    free(json);
    return ok;
}
