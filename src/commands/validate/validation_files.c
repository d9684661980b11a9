/* A validation's folder: the table of every slot, and the picture of each slot's distance over its
 * border against the form drawn. */
#include "base/error.h"
#include "base/number.h"
#include "base/random.h"
#include "commands/validate/validation.h"
#include "draw/chart.h"
#include "table/csv.h"
#include "texsim/records.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define WIDTH 1400
#define HEIGHT 800
#define FARTHEST 3.0 /* slots beyond it are drawn there */
#define BINS 30
#define RADIUS 3.5
/* Each form's slots are scattered over a strip beyond its end of the 0 to 100 % scale. */
#define STRIP_GAP 5.0
#define STRIP_PADDING 3.0
#define MARGIN 48.0
#define LABEL_GAP 14.0 /* in pixels */

typedef struct mark {
    const char *legend;
    rgba colour;
} mark;

static mark mark_of(texsim_verdict verdict)
{
    const mark marks[] = {[TEXSIM_VERDICT_AGREE] = {"agree", COLOUR_BLUE},
                          [TEXSIM_VERDICT_TOO_LOW] = {"too low", COLOUR_VERMILION},
                          [TEXSIM_VERDICT_TOO_HIGH] = {"too high", COLOUR_ORANGE},
                          [TEXSIM_VERDICT_IN_BAND] = {"in band", COLOUR_GREY}};
    return marks[verdict];
}

static bool is_shown(const texsim_validation *v, size_t row)
{
    return !v->slots[row].obstacle && v->capture->rows.items[row].batch == 1;
}

static double position_of(const judged_slot *slot)
{
    return slot->border > 0 ? MIN(slot->with_fov.d / slot->border, FARTHEST) : FARTHEST;
}

static double beyond_scale(int form, double away)
{
    return form == TEXSIM_FULL ? 100 + away : -away;
}

/* A strip is no part of the scale, so it covers the ticks and the grid there. */
static void draw_strip(const chart *plot, texsim_level form)
{
    canvas_point inner = chart_place(plot, 0, beyond_scale((int)form, STRIP_GAP));
    canvas_point outer = chart_place(plot, FARTHEST, beyond_scale((int)form, MARGIN));
    double top = MIN(inner.y, outer.y), bottom = MAX(inner.y, outer.y);
    canvas_fill(&plot->page, (canvas_rect){0, top, outer.x, bottom}, COLOUR_PAPER);
    canvas_fill(&plot->page, (canvas_rect){inner.x, top, outer.x, bottom},
                palette_faded(COLOUR_GRID, 0.5));
    canvas_text(&plot->page, (canvas_point){inner.x - LABEL_GAP, (top + bottom) / 2}, CANVAS_RIGHT,
                COLOUR_INK, texsim_level_name(form));
}

static void draw_slots(chart *plot, const texsim_validation *v, texsim_verdict verdict)
{
    mark m = mark_of(verdict);
    rgba colour = palette_faded(m.colour, verdict == TEXSIM_VERDICT_AGREE ? 0.45 : 0.85);
    rng scatter = {verdict};
    for (size_t i = 0; i < v->capture->rows.count; i++) {
        const judged_slot *slot = &v->slots[i];
        if (!is_shown(v, i) || slot->verdict != verdict)
            continue;
        double away = random_between(&scatter, STRIP_GAP + STRIP_PADDING, MARGIN - STRIP_PADDING);
        canvas_point at = chart_place(plot, position_of(slot), beyond_scale(slot->form, away));
        if (v->scene->assets[slot->asset].pin == TEXSIM_PIN_NONE)
            canvas_disc(&plot->page, at, RADIUS, colour);
        else
            canvas_ring(&plot->page, at, RADIUS + 0.5, 1.5, m.colour);
    }
    char legend[80];
    (void)snprintf(legend, sizeof legend, "%s: %s", m.legend,
                   number_format_count(v->findings.total.slots[verdict]).text);
    chart_legend(plot, CHART_KEY_POINT, m.colour, legend);
}

static void draw_share(chart *plot, const texsim_validation *v)
{
    const double width = FARTHEST / BINS;
    uint64_t slots[BINS] = {0}, full[BINS] = {0};
    for (size_t i = 0; i < v->capture->rows.count; i++) {
        if (!is_shown(v, i))
            continue;
        size_t bin = MIN((size_t)(position_of(&v->slots[i]) / width), BINS - 1);
        slots[bin]++;
        full[bin] += v->slots[i].form == TEXSIM_FULL;
    }
    double before = NAN;
    for (size_t bin = 0; bin < BINS; bin++) {
        double left = width * (double)bin;
        double share = slots[bin] > 0 ? 100 * (double)full[bin] / (double)slots[bin] : NAN;
        chart_line(plot, left, before, left, share, COLOUR_INK);
        chart_line(plot, left, share, left + width, share, COLOUR_INK);
        before = share;
    }
    chart_legend(plot, CHART_KEY_LINE, COLOUR_INK, "share drawn full");
}

static void draw_guides(chart *plot, const texsim_validation *v)
{
    if (v->findings.pinned > 0)
        chart_legend(plot, CHART_KEY_RING, COLOUR_MUTED, "pinned");
    double border = v->factors[v->pressure].ka;
    chart_dashes(plot, border, -MARGIN, border, 100 + MARGIN, COLOUR_GREEN);
    chart_legend(plot, CHART_KEY_DASHES, COLOUR_GREEN, "the rule's switch");
}

static bool write_plot(const texsim_validation *v, output_set *set, const char *name,
                       texsim_error *error)
{
    canvas c;
    if (!canvas_create(&c, WIDTH, HEIGHT, error))
        return false;
    chart_axis x = {"distance over border (3 stands for any more)", TEXSIM_UNIT_RATIO, 0, FARTHEST,
                    .exact = true};
    chart_axis y = {"form drawn; share full (%)", TEXSIM_UNIT_RATIO, -MARGIN, 100 + MARGIN,
                    .exact = true};
    chart plot = chart_begin(&c, c.clip, "Form against distance", x, y);
    draw_strip(&plot, TEXSIM_FULL);
    draw_strip(&plot, TEXSIM_LOW);
    for (texsim_verdict verdict = 0; verdict <= TEXSIM_VERDICT_IN_BAND; verdict++)
        draw_slots(&plot, v, verdict);
    draw_share(&plot, v);
    draw_guides(&plot, v);
    bool ok = canvas_put(&c, set, name, error);
    canvas_free(&c);
    return ok;
}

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
    csv_rounded(out, slot->with_fov.d, DECIMALS);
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
    if (!directory)
        return FAIL(error, TEXSIM_ERROR_USAGE, "a validation is saved in a folder; name one");
    char *json = texsim_validation_json(validation, error);
    output_set *set = json ? output_set_create(directory, error) : NULL;
    bool ok = set && write_slots(validation, set, error) &&
              write_plot(validation, set, "distances.png", error) &&
              output_set_put(set, "validation.json", span_of_text(json), error) &&
              output_set_commit(set, error);
    output_set_free(set);
    free(json);
    return ok;
}
