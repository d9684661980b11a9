/* An explanation for people. */
#include "commands/explain/explanation.h"
#include "commands/explain/words.h"
#include "report/quantity.h"

#include <math.h>

#define ROUNDED(value) AS_DECIMAL(value, 3)

/* The thresholds are shown as the middle of the band and its half width, which is how a row of
 * draw parameters gives them. */
static void write_border_rule(buffer *out, const finding *f)
{
    const texsim_thresholds *t = &f->thresholds;
    number_text border = number_format_rounded((t->leave + t->enter) / 2, 3);
    number_text play = number_format_rounded((t->leave - t->enter) / 2, 3);
    buffer_printf(out, "  turns full when d <  kB * (B - P) * s = %s * (%s - %s) * %s = %s m\n",
                  ROUNDED(f->factors.kb), border.text, play.text, ROUNDED(t->scale),
                  ROUNDED(finding_full_below(f)));
    buffer_printf(out, "  turns low  when d >= kA * (B + P) * s = %s * (%s + %s) * %s = %s m\n",
                  ROUNDED(f->factors.ka), border.text, play.text, ROUNDED(t->scale),
                  ROUNDED(finding_low_from(f)));
}

static void write_rule(buffer *out, rule_kind rule, const finding *f)
{
    if (rule == RULE_GROUND) {
        buffer_printf(
            out,
            "  the cell is %s m away; its top files are wanted below %s m and let go from "
            "%s m (assumed)\n",
            ROUNDED(f->d), ROUNDED(finding_full_below(f)), ROUNDED(finding_low_from(f)));
        return;
    }
    buffer_printf(out,
                  "  d = distance * tan(fov_y / 2) / tan(21.5) = %s * %s = %s m, at fov_y %s\n",
                  ROUNDED(f->distance), ROUNDED(texsim_fov_factor(f->fov_y)), ROUNDED(f->d),
                  ROUNDED(f->fov_y));
    if (rule == RULE_BORDER && f->thresholds.switching == TEXSIM_SWITCHES)
        write_border_rule(out, f);
}

static void write_columns(buffer *out, const subject *s)
{
    for (size_t i = 0; i < s->columns.count; i++) {
        buffer_text(out, i ? ", " : "  in this frame: ");
        buffer_escaped(out, s->columns.items[i].name);
        buffer_printf(out, " %s%s", AS_NUMBER(s->columns.items[i].value),
                      i + 1 == s->columns.count ? "\n" : "");
    }
}

static void write_when_full(buffer *out, const subject *s, const finding *f)
{
    if (isnan(s->full_at))
        buffer_text(out, "It does not turn full in the rest of the trace.\n");
    else if (f->look == TEXSIM_LOOK_FULL)
        buffer_printf(out, "It has been full since %s s.\n", ROUNDED(s->full_at));
    else
        buffer_printf(out, "It turns full at %s s, %s later.\n", ROUNDED(s->full_at),
                      AS_SECONDS(s->full_at - f->time));
}

static void write_texture(buffer *out, const texsim_explanation *e, const finding *whole,
                          const texture_finding *texture)
{
    const finding *f = &texture->found;
    const texsim_asset *asset = &e->scene->assets[texture->use.asset];
    buffer_printf(out, "  %-8s ", words_drawn(f->look));
    buffer_escaped(out, asset->name);
    buffer_printf(out, " (%u slot%s)", texture->use.slots, plural(texture->use.slots));
    bool follows_the_whole = whole->asset == TEXSIM_NONE && f->why == whole->why;
    if (!follows_the_whole) {
        buffer_text(out, ": ");
        words_write_reason(out, f, e->scene, texture->use.asset);
    }
    buffer_text(out, "\n");
    if (e->rule == RULE_PER_ASSET && f->thresholds.switching == TEXSIM_SWITCHES)
        buffer_printf(
            out, "           %u texels over %s m: full below T = %s m, low from %s m (assumed)\n",
            asset->low_width, ROUNDED(texture->use.span), ROUNDED(finding_full_below(f)),
            ROUNDED(finding_low_from(f)));
}

static void write_moment(buffer *out, const texsim_explanation *e, const subject *s)
{
    const finding *f = &s->history.items[0];
    buffer_printf(out, " at %s s (frame %s) is %s.\nWhy: ", ROUNDED(f->time), AS_COUNT(f->frame),
                  words_drawn(f->look));
    words_write_reason(out, f, e->scene, TEXSIM_NONE);
    buffer_text(out, ".\n");
    write_when_full(out, s, f);
    buffer_text(out, "\n");
    write_rule(out, e->rule, f);
    write_columns(out, s);
    if (s->textures.count > 0 && f->look != TEXSIM_LOOK_INACTIVE) {
        buffer_text(out, "\n");
        for (size_t i = 0; i < s->textures.count; i++)
            write_texture(out, e, f, &s->textures.items[i]);
    }
}

static void write_history(buffer *out, const texsim_explanation *e, const subject *s)
{
    buffer_printf(out, "\n%10s  %-8s  %s\n", "from (s)", "drawn", "why");
    for (size_t i = 0; i < s->history.count; i++) {
        const finding *f = &s->history.items[i];
        buffer_printf(out, "%10s  %-8s  ", ROUNDED(f->time), words_drawn(f->look));
        words_write_reason(out, f, e->scene, TEXSIM_NONE);
        buffer_text(out, "\n");
    }
}

char *texsim_explanation_text(const texsim_explanation *explanation, texsim_error *error)
{
    buffer out = {0};
    for (size_t i = 0; i < explanation->subject_count; i++) {
        const subject *s = &explanation->subjects[i];
        buffer_text(&out, i ? "\n" : "");
        buffer_escaped(&out, explanation->scene->instances[s->instance].name);
        if (explanation->is_moment)
            write_moment(&out, explanation, s);
        else
            write_history(&out, explanation, s);
    }
    if (explanation->match_count > explanation->subject_count)
        buffer_printf(
            &out, "\nThese are the first %zu of %s matches; narrow the pattern, or add --near.\n",
            explanation->subject_count, AS_COUNT(explanation->match_count));
    return buffer_take_text(&out, error);
}
