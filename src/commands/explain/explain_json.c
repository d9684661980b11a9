/* An explanation for programs. */
#include "commands/explain/explanation.h"
#include "io/json.h"

#include <math.h>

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
    const struct {
        const char *name;
        double value;
    } numbers[] = {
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
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        object = json_with(object, numbers[i].name, json_quantity(numbers[i].value));
    return object;
}

static json_t *moment_json(const subject *s, const texsim_scene *scene)
{
    json_t *textures = json_array();
    for (size_t i = 0; i < s->textures.count; i++) {
        const texture_finding *texture = &s->textures.items[i];
        json_t *entry = json_with(finding_json(&texture->found, scene), "asset",
                                  json_user_text(scene->assets[texture->use.asset].name));
        textures =
            json_appended(textures, json_with(entry, "slots", json_integer(texture->use.slots)));
    }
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
        json_t *entry = explanation->is_moment ? moment_json(s, scene) : history_json(s, scene);
        instances =
            json_appended(instances, json_with(entry, "instance",
                                               json_user_text(scene->instances[s->instance].name)));
    }
    return json_take_text(json_pack("{si sI so}", "format", 1, "matches",
                                    (json_int_t)explanation->match_count, "instances", instances),
                          error);
}
