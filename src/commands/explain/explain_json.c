/* An explanation for programs. */
#include "commands/explain/explanation.h"
#include "io/json.h"
#include "report/summary_json.h"

#include <math.h>

typedef struct named_number {
    const char *name;
    double value;
} named_number;

static json_t *with_numbers(json_t *object, const named_number *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        object = json_with(object, numbers[i].name, json_quantity(numbers[i].value));
    return object;
}

static const char *reason_name(reason why)
{
    static const char *const names[] = {
        [REASON_INACTIVE] = "inactive", [REASON_NEAR] = "near",
        [REASON_TOO_FAR] = "too_far",   [REASON_IN_BAND] = "in_band",
        [REASON_RAMPING] = "ramping",   [REASON_GATED] = "gated",
        [REASON_PRESSURE] = "pressure", [REASON_UNSWITCHED] = "unswitched",
        [REASON_PINNED] = "pinned",     [REASON_ONE_FORM] = "one_form",
        [REASON_WAITING] = "waiting",   [REASON_REFUSED] = "refused",
    };
    return names[why];
}

static json_t *reason_text(const finding *f, const texsim_scene *scene)
{
    buffer text = {0};
    finding_write_reason(&text, f, scene, TEXSIM_NONE);
    json_t *value = text.failed ? NULL : json_stringn((const char *)text.data, text.size);
    buffer_free(&text);
    return value;
}

static json_t *finding_json(const finding *f, const texsim_scene *scene)
{
    bool switches = f->thresholds.switching == TEXSIM_SWITCHES;
    const named_number numbers[] = {
        {"time", f->time},
        {"frame", (double)f->frame},
        {"level", f->level},
        {"distance", f->distance},
        {"d", f->d},
        {"range", f->range},
        {"ka", f->factors.ka},
        {"kb", f->factors.kb},
        {"full_below", switches ? finding_full_below(f) : NAN},
        {"low_from", switches ? finding_low_from(f) : NAN},
        {"loads_ahead", f->why == REASON_WAITING ? (double)f->loads_ahead : NAN},
    };
    json_t *object = json_pack("{ss ss so}", "drawn", finding_drawn(f), "reason",
                               reason_name(f->why), "text", reason_text(f, scene));
    return with_numbers(object, numbers, COUNT_OF(numbers));
}

static json_t *slot_json(const texsim_slot_state *slot, const texsim_scene *scene, bool is_drawn)
{
    const named_number numbers[] = {
        {"span", slot->span},
        {"drawn_size", is_drawn ? slot->drawn_size : NAN},
        {"screen_size", slot->screen_size},
        {"low_size", slot->low_size},
        {"full_size", slot->full_size},
        {"mips_short", is_drawn ? slot->mips_short : NAN},
        {"mips_magnified", is_drawn ? slot->mips_magnified : NAN},
        {"low_enough_from", slot->low_enough_from},
    };
    json_t *object =
        json_pack("{so}", "texture", json_user_text(scene->textures[slot->texture].name));
    return with_numbers(object, numbers, COUNT_OF(numbers));
}

static json_t *texture_json(const subject *s, const texture_finding *texture,
                            const texsim_scene *scene)
{
    bool is_drawn = texture->found.look != TEXSIM_LOOK_INACTIVE;
    json_t *sizes = json_array();
    for (size_t i = 0; i < s->slots.count; i++)
        if (scene->textures[s->slots.items[i].texture].asset == texture->use.asset)
            sizes = json_appended(sizes, slot_json(&s->slots.items[i], scene, is_drawn));
    json_t *entry = json_with(finding_json(&texture->found, scene), "asset",
                              json_user_text(scene->assets[texture->use.asset].name));
    return json_with(json_with(entry, "slots", json_integer(texture->use.slots)), "sizes", sizes);
}

static json_t *moment_json(const subject *s, const texsim_scene *scene)
{
    json_t *textures = json_array();
    for (size_t i = 0; i < s->textures.count; i++)
        textures = json_appended(textures, texture_json(s, &s->textures.items[i], scene));
    json_t *moment = finding_json(&s->history.items[0], scene);
    for (size_t i = 0; i < s->columns.count; i++)
        moment =
            json_with(moment, s->columns.items[i].name, json_quantity(s->columns.items[i].value));
    return json_with(json_with(moment, "full_at", json_quantity(s->full_at)), "textures", textures);
}

static json_t *history_json(const subject *s, const texsim_scene *scene)
{
    json_t *history = json_array();
    for (size_t i = 0; i < s->history.count; i++)
        history = json_appended(history, finding_json(&s->history.items[i], scene));
    return json_pack("{so}", "history", history);
}

static json_t *subject_json(const texsim_explanation *e, const subject *s)
{
    subject_sharpness whole = subject_sharpness_of(e, s);
    const named_number numbers[] = {{"mips_short", whole.mips_short},
                                    {"mips_magnified", whole.mips_magnified},
                                    {"low_enough_from", whole.low_enough_from}};
    json_t *entry = e->is_moment ? moment_json(s, e->scene) : history_json(s, e->scene);
    entry = json_with(entry, "instance", json_user_text(e->scene->instances[s->instance].name));
    return with_numbers(entry, numbers, COUNT_OF(numbers));
}

char *texsim_explanation_json(const texsim_explanation *explanation, texsim_error *error)
{
    if (!explanation) {
        texsim_fail(error, TEXSIM_ERROR_USAGE, "there is no explanation to write");
        return NULL;
    }
    const texsim_scene *scene = explanation->scene;
    json_t *instances = json_array();
    for (size_t i = 0; i < explanation->subjects.count; i++) {
        const subject *s = &explanation->subjects.items[i];
        instances = json_appended(instances, subject_json(explanation, s));
    }
    return json_take_text(json_pack("{si sI so so so}", "format", 1, "matches",
                                    (json_int_t)explanation->match_count, "instances", instances,
                                    "incomplete", incomplete_json(&scene->incomplete), "notes",
                                    notes_json(scene->notes, scene->note_count)),
                          error);
}
