/* The picture of a validation: each slot's distance over its border, against the form drawn. */
#include "analysis/validate/validation.h"
#include "base/number.h"
#include "base/random.h"
#include "report/chart.h"

#include <math.h>
#include <stdio.h>

#define WIDTH 1500
#define HEIGHT 900
#define FARTHEST 3.0 /* slots beyond it are drawn there */
#define BINS 30
#define RADIUS 3.5
/* Each form's slots are scattered over a strip beyond its end of the 0 to 100 % scale. */
#define STRIP_GAP 6.0
#define STRIP_HEIGHT 26.0
#define LABEL_HEIGHT 12.0
#define MARGIN (STRIP_GAP + STRIP_HEIGHT + LABEL_HEIGHT)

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
    return slot->border > 0 ? MIN(slot->d / slot->border, FARTHEST) : FARTHEST;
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
        double away = STRIP_GAP + random_between(&scatter, 0, STRIP_HEIGHT);
        chart_point(plot, position_of(slot), slot->form == TEXSIM_FULL ? 100 + away : -away, RADIUS,
                    colour);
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
    double border = v->factors[v->pressure].ka;
    double label = MARGIN - LABEL_HEIGHT / 2;
    chart_dashes(plot, border, -MARGIN, border, 100 + MARGIN, COLOUR_GREEN);
    chart_legend(plot, CHART_KEY_DASHES, COLOUR_GREEN, "the rule's switch");
    chart_label(plot, FARTHEST, 100 + label, COLOUR_INK, "slots drawn full");
    chart_label(plot, FARTHEST, -label, COLOUR_INK, "slots drawn low");
}

bool validation_plot(const texsim_validation *v, output_set *set, const char *name,
                     texsim_error *error)
{
    canvas c;
    if (!canvas_create(&c, WIDTH, HEIGHT, error))
        return false;
    chart_axis x = {"distance over border (3 stands for any more)", TEXSIM_UNIT_RATIO, 0, FARTHEST,
                    .exact = true};
    chart_axis y = {"drawn full (%)", TEXSIM_UNIT_RATIO, -MARGIN, 100 + MARGIN, .exact = true};
    chart plot = chart_begin(&c, c.clip, "Form against distance", x, y);
    for (texsim_verdict verdict = 0; verdict <= TEXSIM_VERDICT_IN_BAND; verdict++)
        draw_slots(&plot, v, verdict);
    draw_share(&plot, v);
    draw_guides(&plot, v);
    bool ok = canvas_put(&c, set, name, error);
    canvas_free(&c);
    return ok;
}
