/* A validation for the terminal. */
#include "commands/validate/validation.h"
#include "report/caveats.h"
#include "report/columns.h"
#include "report/quantity.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define LABEL_WIDTH 38
#define MOST_ASSETS 10
#define MOST_FRAMES 12
/* Well under the 93 % of the published frames. */
#define POOR_AGREEMENT 0.8

#define LABEL_SIZE 128
#define AS_METRES(value) AS_DECIMAL(value, 3)

/* Never rounded up to 100 %, so that 100 % means all. */
static number_text percentage(uint64_t part, uint64_t whole)
{
    number_text share = {"-"};
    if (whole > 0) {
        uint64_t permille = (uint64_t)round(1000.0 * (double)part / (double)whole);
        permille -= permille == 1000 && part < whole;
        (void)snprintf(share.text, sizeof share.text, "%" PRIu64 ".%" PRIu64 " %%", permille / 10,
                       permille % 10);
    }
    return share;
}

static number_text agreement(const texsim_tally *t)
{
    return percentage(t->slots[TEXSIM_VERDICT_AGREE], texsim_tally_compared(t));
}

static void write_header(buffer *out, const char *title)
{
    buffer_printf(out, "\n%-*s %9s %9s %9s %9s %9s\n", LABEL_WIDTH, title, "compared", "agree",
                  "too low", "too high", "in band");
}

static void write_cells(buffer *out, const char *name, const texsim_tally *t)
{
    row_begin(out, name, LABEL_WIDTH);
    buffer_printf(out, " %9s %9s %9s %9s %9s", AS_COUNT(texsim_tally_compared(t)),
                  agreement(t).text, AS_COUNT(t->slots[TEXSIM_VERDICT_TOO_LOW]),
                  AS_COUNT(t->slots[TEXSIM_VERDICT_TOO_HIGH]),
                  AS_COUNT(t->slots[TEXSIM_VERDICT_IN_BAND]));
}

static void write_row(buffer *out, const char *name, const texsim_tally *t)
{
    write_cells(out, name, t);
    buffer_text(out, "\n");
}

static bool has_predictions(const texsim_tally *t)
{
    return texsim_tally_compared(t) + t->slots[TEXSIM_VERDICT_IN_BAND] > 0;
}

static void write_variant(buffer *out, const char *title, const texsim_tally *t)
{
    buffer_printf(out, "  %s: %s of %s (%s)\n", title, AS_COUNT(t->slots[TEXSIM_VERDICT_AGREE]),
                  AS_COUNT(texsim_tally_compared(t)), agreement(t).text);
}

static void write_heading(buffer *out, const texsim_validation *v)
{
    const texsim_tally *t = &v->findings.total;
    size_t slots = v->capture->rows.count, frames = v->capture->frames.count;
    buffer_escaped(out, v->capture->path);
    buffer_printf(out, ": %s slot%s in %s frame%s of ", AS_COUNT(slots), plural(slots),
                  AS_COUNT(frames), plural(frames));
    buffer_escaped(out, v->scene->game);
    buffer_text(out, "\n");
    if (texsim_tally_compared(t) == 0) {
        buffer_text(out, "Nothing could be compared, so nothing is validated.\n");
        return;
    }
    buffer_printf(out, "%s of %s compared slots agree (%s): %s too low, %s too high",
                  AS_COUNT(t->slots[TEXSIM_VERDICT_AGREE]), AS_COUNT(texsim_tally_compared(t)),
                  agreement(t).text, AS_COUNT(t->slots[TEXSIM_VERDICT_TOO_LOW]),
                  AS_COUNT(t->slots[TEXSIM_VERDICT_TOO_HIGH]));
    if (v->findings.replayed > 0)
        buffer_text(out, ", by the trace's replay");
    else if (v->policy_rules.has_pressure)
        buffer_printf(out, ", at pressure step %d", v->pressure);
    buffer_text(out, "\n");
    if (v->findings.pinned > 0)
        write_variant(out, "Without pins", &v->findings.variants[WITHOUT_PINS]);
    if (v->findings.fov_matters)
        write_variant(out, "Without the field-of-view factor", &v->findings.variants[WITHOUT_FOV]);
    if (v->findings.pinned > 0 && v->findings.fov_matters)
        write_variant(out, "Without either", &v->findings.variants[WITHOUT_PINS | WITHOUT_FOV]);
    if (v->findings.pinned > 0)
        buffer_text(out, "A pin that was chosen from these frames is no evidence: judge the rule "
                         "without pins.\n");
    if (v->findings.fov_matters && v->policy_rules.fov_doubt)
        buffer_printf(out, "%s\n", v->policy_rules.fov_doubt);
}

static void write_metres(buffer *out, texsim_vec3 m)
{
    buffer_printf(out, "(%s, %s, %s) m", AS_METRES(m.x), AS_METRES(m.y), AS_METRES(m.z));
}

static void write_offset(buffer *out, const texsim_validation *v)
{
    frame_offset offset = validation_main_offset(v);
    if (offset.source == OFFSET_NOT_NEEDED)
        return;
    if (!offset_is_known(offset)) {
        buffer_printf(out, "Offset from the scene: %s\n",
                      offset.source == OFFSET_AMBIGUOUS ? "several fit equally" : "none fits");
        return;
    }
    size_t origins = 0, matched = 0;
    double worst_error = 0;
    bool varies = false;
    for (size_t i = 0; i < v->capture->frames.count; i++) {
        const frame_offset *o = &v->offsets[i];
        origins += o->origins;
        if (!offset_is_known(*o))
            continue;
        matched += o->matched;
        worst_error = MAX(worst_error, o->worst_error);
        varies |= o->matched > 0 && texsim_distance(o->metres, offset.metres) > 0;
    }
    buffer_text(out, "Offset from the scene: ");
    write_metres(out, offset.metres);
    buffer_text(out, offset.source == OFFSET_GIVEN ? ", as given" : varies ? " and others" : "");
    if (origins > 0)
        buffer_printf(out, "; %s of %s origins fit, to %s mm", AS_COUNT(matched), AS_COUNT(origins),
                      number_format_rounded(1000 * worst_error, 1).text);
    buffer_text(out, "\n");
}

static void write_groups(buffer *out, const texsim_validation *v)
{
    write_header(out, "By group, ignoring pins");
    for (size_t i = 0; i < v->rules->group_count; i++) {
        const slot_group *group = &v->rules->groups[i];
        if (!group->is_optional || has_predictions(&v->findings.by_group[i]))
            write_row(out, group->title, &v->findings.by_group[i]);
    }
}

static void write_draw_params(buffer *out, const texsim_validation *v)
{
    write_header(out, "By draw-parameter row");
    for (uint32_t i = 0; i < v->scene->draw_param_count; i++) {
        const texsim_draw_param *row = &v->scene->draw_params[i];
        char name[LABEL_SIZE];
        (void)snprintf(name, sizeof name, "%" PRId64 " (B %s, P %s)", row->id,
                       AS_METRES(row->border), AS_METRES(row->play));
        if (has_predictions(&v->findings.by_draw_param[i]))
            write_row(out, name, &v->findings.by_draw_param[i]);
    }
}

static void write_rest(buffer *out, size_t count, size_t shown)
{
    if (count > shown)
        buffer_printf(out, "  and %s more, which --json lists\n", AS_COUNT(count - shown));
}

static void write_frames(buffer *out, const texsim_validation *v)
{
    texsim_vec3 usual = validation_main_offset(v).metres;
    write_header(out, "By frame");
    for (size_t i = 0; i < MIN(v->capture->frames.count, MOST_FRAMES); i++) {
        const frame_offset *offset = &v->offsets[i];
        write_cells(out, v->capture->frames.items[i], &v->findings.by_frame[i]);
        if (offset->source == OFFSET_SOLVED && texsim_distance(offset->metres, usual) > 0) {
            buffer_text(out, "  offset ");
            write_metres(out, offset->metres);
        }
        if (v->fitted && v->fit.frame_best[i] >= 0 && v->fit.frame_best[i] != v->fit.best)
            buffer_printf(out, "  fits step %d", v->fit.frame_best[i]);
        buffer_text(out, "\n");
    }
    write_rest(out, v->capture->frames.count, MOST_FRAMES);
}

static void write_worst_assets(buffer *out, const texsim_validation *v)
{
    const findings *f = &v->findings;
    bool hinted = false;
    write_header(out, "Assets that disagree, ignoring pins");
    for (size_t i = 0; i < MIN(f->worst_count, MOST_ASSETS); i++) {
        const asset_finding *found = &f->worst[i];
        write_cells(out, v->scene->assets[found->asset].name, &found->tally);
        texsim_pin pin = v->scene->assets[found->asset].pin;
        if (pin != TEXSIM_PIN_NONE)
            buffer_printf(out, "  %s as pinned %s", agreement(&found->with_pin).text,
                          pin_name(pin));
        else if (found->acts_pinned != TEXSIM_PIN_NONE)
            buffer_printf(out, "  as if pinned %s", pin_name(found->acts_pinned));
        buffer_text(out, "\n");
        hinted |= found->acts_pinned != TEXSIM_PIN_NONE;
    }
    write_rest(out, f->worst_count, MOST_ASSETS);
    if (hinted)
        buffer_text(out, "To model an asset that ignores distance, set its pin in assets.csv.\n");
}

static void write_fit(buffer *out, const texsim_validation *v)
{
    const pressure_fit *fit = &v->fit;
    write_header(out, "By pressure step");
    for (int step = 0; step < PRESSURE_STEPS; step++) {
        char name[LABEL_SIZE];
        (void)snprintf(name, sizeof name, "%d (kA %s)", step, AS_NUMBER(v->factors[step].ka));
        write_cells(out, name, &fit->steps[step]);
        buffer_text(out, step == fit->best ? "  best\n" : "\n");
    }
    buffer_printf(out, "Step %d fits best, %s: ", fit->best,
                  fit->decisive ? "decisively" : "but not decisively");
    if (fit->for_best + fit->for_rival == 0)
        buffer_printf(out, "no drawn instance distinguishes it from step %d.\n", fit->rival);
    else
        buffer_printf(out, "drawn instances favour it over step %d by %s to %s.\n", fit->rival,
                      AS_COUNT(fit->for_best), AS_COUNT(fit->for_rival));

    if (texsim_tally_agreement(&fit->steps[fit->best]) < POOR_AGREEMENT)
        buffer_text(out, "Even so it fits poorly, so look for another cause.\n");
    else if (fit->decisive && fit->best == 0)
        buffer_text(out, "The textures are not low because of memory pressure.\n");
    else if (fit->decisive && v->policy_rules.pressure_lookalike)
        buffer_printf(out, "Memory pressure explains the low textures, unless %s.\n",
                      v->policy_rules.pressure_lookalike);
    else if (fit->decisive)
        buffer_text(out, "Memory pressure explains the low textures.\n");
}

static void write_not_compared(buffer *out, uint64_t count, const char *name, const char *why)
{
    if (count > 0)
        buffer_printf(out, "  %9s  %-9s  %s\n", AS_COUNT(count), name, why);
}

static void write_coverage(buffer *out, const texsim_validation *v)
{
    const findings *f = &v->findings;
    buffer_printf(out, "\nCompared: %s of the slots, ",
                  percentage(texsim_tally_compared(&f->total), v->capture->rows.count).text);
    buffer_printf(out, "in %s of the scene's %s instances and %s of its %s assets\n",
                  AS_COUNT(f->instances), AS_COUNT(v->scene->instance_count), AS_COUNT(f->assets),
                  AS_COUNT(v->scene->asset_count));
    write_not_compared(out, f->total.slots[TEXSIM_VERDICT_IN_BAND], "in_band",
                       "either form may be right; --trace decides");
    for (obstacle o = OBSTACLE_NONE + 1; o < OBSTACLE_COUNT; o++) {
        const obstacle_info *info = obstacle_describe(o);
        const char *own = o == OBSTACLE_NO_BORDER ? v->policy_rules.no_border : NULL;
        write_not_compared(out, f->obstacles[o], texsim_verdict_name(info->verdict),
                           own ? own : info->text);
    }
    write_not_compared(out, tally_all(&f->batched), "batched", "the draw holds several instances");
}

static void write_scene_caveats(buffer *out, const texsim_scene *scene)
{
    if (texsim_incomplete_lowers_memory(&scene->incomplete)) {
        buffer_text(out, "The scene has ");
        incomplete_write(out, &scene->incomplete);
        buffer_text(out, ". Their slots cannot be compared.\n");
    }
    for (size_t i = 0; i < scene->note_count; i++) {
        buffer_escaped(out, scene->notes[i]);
        buffer_text(out, "\n");
    }
}

static void write_tables(buffer *out, const texsim_validation *v)
{
    const findings *f = &v->findings;
    if (v->rules->group_count > 0 && has_predictions(&f->total))
        write_groups(out, v);
    if (v->per_instance && v->scene->draw_param_count > 0 && has_predictions(&f->total))
        write_draw_params(out, v);
    if (v->capture->frames.count > 1)
        write_frames(out, v);
    if (has_predictions(&f->batched)) {
        write_header(out, "Counted separately: a batch binds one form");
        write_row(out, "draws of several instances", &f->batched);
    }
    if (f->worst_count > 0)
        write_worst_assets(out, v);
}

char *texsim_validation_text(const texsim_validation *validation, texsim_error *error)
{
    const texsim_validation *v = validation;
    if (!v) {
        (void)texsim_fail(error, TEXSIM_ERROR_USAGE, "the validation is NULL");
        return NULL;
    }
    const texsim_tally *total = &v->findings.total;
    buffer out = {0};
    write_heading(&out, v);
    write_offset(&out, v);
    write_tables(&out, v);
    if (v->fitted && texsim_tally_compared(total) > 0)
        write_fit(&out, v);
    write_coverage(&out, v);
    write_scene_caveats(&out, v->scene);

    assumed_rules assumed = validation_assumed(v);
    for (size_t i = 0; i < assumed.count; i++)
        buffer_printf(&out, "%s %s\n", i == 0 ? "\nAssumed:" : "        ", assumed.items[i].text);
    return buffer_take_text(&out, error);
}
