/* The engine's own assumptions and notes in a summary. */
#include "engine/summary.h"

#include "base/array.h"
#include "base/monitor.h"
#include "base/names.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static bool has_range(const rules *r)
{
    for (uint32_t i = 0; i < r->scene->instance_count; i++)
        if (isfinite(rules_range(r, &r->scene->instances[i])))
            return true;
    return false;
}

static bool has_pin(const texsim_scene *scene)
{
    for (uint32_t i = 0; i < scene->asset_count; i++)
        if (scene->assets[i].pin != TEXSIM_PIN_NONE)
            return true;
    return false;
}

static bool add_assumptions(texsim_summary *s, const rules *r, texsim_error *error)
{
    const texsim_options *options = r->options;
    const struct {
        bool applies;
        const char *name, *text;
    } assumed[] = {
        {true, "activation",
         has_range(r) ? "an instance is active within its draw distance and its range"
                      : "every instance is always active"},
        {true, "linger", "a form that is no longer needed stays for the linger time"},
        {options->budget != TEXSIM_NO_BUDGET, "budget",
         "unneeded forms go first, then the least urgent; required forms are never refused"},
        {options->clock == TEXSIM_CLOCK_MODEL, "device",
         options->device.calibrated ? "loads take the time of a model with measured figures"
                                    : "loads take the time of a model with assumed figures"},
        {has_pin(r->scene), "pins", "the slots of a pinned asset ignore the level"},
        {!s->sharpness_unmeasured, "sharpness",
         "texels are compared with the screen's pixels by distance alone, whatever the view's "
         "direction, what hides what, and a surface's angle"},
    };
    for (size_t i = 0; i < COUNT_OF(assumed); i++)
        if (assumed[i].applies &&
            !texsim_summary_add_assumption(s, assumed[i].name, assumed[i].text, error))
            return false;
    return true;
}

static bool note_excess(texsim_summary *s, texsim_error *error)
{
    if (s->peak_over_budget_bytes == 0)
        return true;
    char note[128];
    snprintf(note, sizeof note, "Forms that must be resident exceed the budget by up to %s.",
             number_format_bytes((double)s->peak_over_budget_bytes).text);
    return texsim_summary_add_note(s, note, error);
}

/* A model misspelt in one row of its table is a new model, and the real one loses that slot. */
static bool note_unplaced_models(texsim_summary *s, const texsim_scene *scene, texsim_error *error)
{
    bool *is_placed = array_new(scene->model_count, sizeof *is_placed, error);
    if (!is_placed)
        return false;
    uint32_t unplaced = scene->model_count;
    for (uint32_t i = 0; unplaced > 0 && i < scene->instance_count; i++) {
        unplaced -= !is_placed[scene->instances[i].model];
        is_placed[scene->instances[i].model] = true;
    }
    uint32_t first = 0;
    while (unplaced > 0 && is_placed[first])
        first++;
    free(is_placed);
    if (unplaced == 0)
        return true;
    char *note =
        text_printf(error, "Models that no instance uses cost nothing: %s, the first being \"%s\".",
                    number_format_count(unplaced).text, scene->models[first].name);
    bool ok = note && texsim_summary_add_note(s, note, error);
    free(note);
    return ok;
}

/* A mod that the camera never came near would pass any limit. */
static bool note_unmet_mods(texsim_summary *s, const rules *r, texsim_error *error)
{
    const texsim_scene *scene = r->scene;
    name_map settled = {0}; /* the mods that were met, or have their note */
    bool ok = true;
    for (uint32_t i = 0; ok && i < scene->asset_count; i++)
        if (texsim_scene_asset_mod(scene, i) && s->assets[i].met)
            ok = name_map_add(&settled, texsim_scene_asset_mod(scene, i), i, NULL, error);
    for (uint32_t i = 0; ok && i < scene->asset_count; i++) {
        const char *mod = texsim_scene_asset_mod(scene, i);
        if (!mod || name_map_find(&settled, mod) != TEXSIM_NONE)
            continue;
        char *note = text_printf(error,
                                 "The camera never came near any texture of the mod \"%s\", so "
                                 "this result says nothing about it.",
                                 mod);
        ok = note && texsim_summary_add_note(s, note, error) &&
             name_map_add(&settled, mod, i, NULL, error);
        if (ok)
            monitor_warn(
                r->monitor,
                "the run never met a file of the mod \"%s\"; use a path that goes near them", mod);
        free(note);
    }
    name_map_free(&settled);
    return ok;
}

static bool copy_scene_notes(texsim_summary *s, const texsim_scene *scene, texsim_error *error)
{
    for (size_t i = 0; i < scene->note_count; i++)
        if (!texsim_summary_add_note(s, scene->notes[i], error))
            return false;
    return true;
}

bool summary_add_caveats(texsim_summary *s, const rules *r, texsim_error *error)
{
    return add_assumptions(s, r, error) && note_unmet_mods(s, r, error) && note_excess(s, error) &&
           copy_scene_notes(s, r->scene, error) && note_unplaced_models(s, r->scene, error);
}
