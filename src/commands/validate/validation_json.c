/* A validation as JSON. */
#include "commands/validate/validation.h"
#include "report/summary_json.h"

#include <math.h>

#define FORMAT_VERSION 1

/* The verdicts from AGREE up to, but not including, `end`. */
static json_t *with_verdicts(json_t *object, const texsim_tally *tally, texsim_verdict end)
{
    object = json_with(object, "compared", json_count(texsim_tally_compared(tally)));
    for (texsim_verdict verdict = 0; verdict < end; verdict++)
        object = json_with(object, texsim_verdict_name(verdict), json_count(tally->slots[verdict]));
    return json_with(object, "agreement", json_quantity(texsim_tally_agreement(tally)));
}

static json_t *with_tally(json_t *object, const texsim_tally *tally)
{
    return with_verdicts(object, tally, TEXSIM_VERDICT_COUNT);
}

/* For a part of the slots that were matched and predicted. */
static json_t *with_predictions(json_t *object, const texsim_tally *tally)
{
    return with_verdicts(object, tally, TEXSIM_VERDICT_AMBIGUOUS);
}

static json_t *with_variants(json_t *object, const findings *f)
{
    static const char *const names[VARIANT_COUNT] = {[WITHOUT_PINS] = "without_pins",
                                                     [WITHOUT_FOV] = "without_fov_factor",
                                                     [WITHOUT_PINS | WITHOUT_FOV] =
                                                         "without_pins_or_fov_factor"};
    for (unsigned variant = WITHOUT_PINS; variant < VARIANT_COUNT; variant++)
        object = json_with(object, names[variant],
                           with_predictions(json_object(), &f->variants[variant]));
    return object;
}

static json_t *with_offset(json_t *object, frame_offset offset)
{
    static const char *const sources[] = {"not_needed", "given", "solved", "ambiguous",
                                          "not_found"};
    object = json_with(object, "offset",
                       offset_is_known(offset) ? point_json(offset.metres) : json_null());
    return json_with(object, "offset_fit",
                     json_pack("{ss so so so}", "source", sources[offset.source], "origins",
                               json_count(offset.origins), "matched", json_count(offset.matched),
                               "worst_error", json_quantity(offset.worst_error)));
}

static json_t *groups_json(const texsim_validation *v)
{
    json_t *groups = json_object();
    for (size_t i = 0; i < v->rules->group_count; i++)
        groups = json_with(groups, v->rules->groups[i].name,
                           with_predictions(json_object(), &v->findings.by_group[i]));
    return groups;
}

static json_t *draw_params_json(const texsim_validation *v)
{
    json_t *rows = json_array();
    for (uint32_t i = 0; i < v->scene->draw_param_count; i++) {
        const texsim_draw_param *row = &v->scene->draw_params[i];
        const texsim_tally *tally = &v->findings.by_draw_param[i];
        if (tally_all(tally) == 0)
            continue;
        json_t *item = json_pack("{sI so so}", "id", (json_int_t)row->id, "border",
                                 json_quantity(row->border), "play", json_quantity(row->play));
        item = json_with(with_predictions(item, tally), "left_out",
                         json_count(tally->slots[TEXSIM_VERDICT_LEFT_OUT]));
        rows = json_appended(rows, item);
    }
    return rows;
}

static json_t *frames_json(const texsim_validation *v)
{
    json_t *frames = json_array();
    for (size_t i = 0; i < v->capture->frames.count; i++) {
        json_t *item = json_pack("{so}", "capture", json_user_text(v->capture->frames.items[i]));
        item = with_offset(with_tally(item, &v->findings.by_frame[i]), v->offsets[i]);
        if (v->fitted) {
            int step = v->fit.frame_best[i];
            item = json_with(item, "best_step", step < 0 ? json_null() : json_integer(step));
        }
        frames = json_appended(frames, item);
    }
    return frames;
}

static json_t *coverage_json(const texsim_validation *v)
{
    const findings *f = &v->findings;
    json_t *reasons = json_object();
    for (obstacle o = OBSTACLE_NONE + 1; o < OBSTACLE_COUNT; o++)
        reasons = json_with(reasons, obstacle_describe(o)->name, json_count(f->obstacles[o]));
    size_t slots = v->capture->rows.count;
    double share = slots > 0 ? (double)texsim_tally_compared(&f->total) / (double)slots : NAN;
    return json_pack("{so so so so so so so so so}", "slots", json_count(slots), "compared_share",
                     json_quantity(share), "instances", json_count(f->instances), "scene_instances",
                     json_count(v->scene->instance_count), "assets", json_count(f->assets),
                     "scene_assets", json_count(v->scene->asset_count), "predicted_by_pin",
                     json_count(f->pinned), "predicted_by_trace", json_count(f->replayed),
                     "reasons", reasons);
}

static json_t *worst_assets_json(const texsim_validation *v)
{
    json_t *assets = json_array();
    for (size_t i = 0; i < v->findings.worst_count; i++) {
        const asset_finding *found = &v->findings.worst[i];
        json_t *item =
            json_pack("{so so}", "asset", json_user_text(v->scene->assets[found->asset].name),
                      "acts_pinned", json_user_text(pin_name(found->acts_pinned)));
        texsim_pin pin = v->scene->assets[found->asset].pin;
        item =
            json_with(with_predictions(item, &found->tally), "pin", json_user_text(pin_name(pin)));
        if (pin != TEXSIM_PIN_NONE)
            item = json_with(item, "with_pin", with_predictions(json_object(), &found->with_pin));
        assets = json_appended(assets, item);
    }
    return assets;
}

static json_t *fit_json(const texsim_validation *v)
{
    const pressure_fit *fit = &v->fit;
    json_t *steps = json_array();
    for (int step = 0; step < PRESSURE_STEPS; step++) {
        json_t *item = json_pack("{si so}", "step", step, "ka", json_quantity(v->factors[step].ka));
        steps = json_appended(steps, with_predictions(item, &fit->steps[step]));
    }
    bool found = texsim_tally_compared(&v->findings.total) > 0;
    return json_pack("{so sb si so so so}", "step", found ? json_integer(fit->best) : json_null(),
                     "decisive", fit->decisive, "rival", fit->rival, "instances_for",
                     json_count(fit->for_best), "instances_against", json_count(fit->for_rival),
                     "steps", steps);
}

char *texsim_validation_json(const texsim_validation *validation, texsim_error *error)
{
    const texsim_validation *v = validation;
    if (!v) {
        (void)texsim_fail(error, TEXSIM_ERROR_USAGE, "the validation is NULL");
        return NULL;
    }
    json_t *all =
        json_pack("{si so so}", "format", FORMAT_VERSION, "game", json_user_text(v->scene->game),
                  "capture", json_user_text(v->capture->path));
    all = with_offset(with_tally(all, &v->findings.total), validation_main_offset(v));
    all = with_variants(all, &v->findings);
    if (v->policy_rules.has_pressure)
        all = json_with(all, "pressure", json_integer(v->pressure));
    if (v->rules->group_count > 0)
        all = json_with(all, "groups", groups_json(v));
    if (v->per_instance)
        all = json_with(all, "draw_params", draw_params_json(v));
    all = json_with(all, "batched", with_tally(json_object(), &v->findings.batched));
    all = json_with(all, "coverage", coverage_json(v));
    all = json_with(all, "worst_assets", worst_assets_json(v));
    all = json_with(all, "frames", frames_json(v));
    if (v->fitted)
        all = json_with(all, "fit", fit_json(v));
    all = json_with(all, "index",
                    json_pack("{so so so}", "decoded_files", json_count(v->packages.decoded),
                              "cached_files", json_count(v->packages.cached), "failed_files",
                              json_count(v->packages.failed)));
    all = json_with(all, "incomplete", incomplete_json(&v->scene->incomplete));
    all = json_with(all, "notes", notes_json(v->scene->notes, v->scene->note_count));
    assumed_rules rules = validation_assumed(v);
    return json_take_text(json_with(all, "assumed", assumed_json(rules.items, rules.count)), error);
}
