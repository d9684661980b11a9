/* An explanation for people. */
#include "commands/explain/explanation.h"
#include "report/caveats.h"
#include "report/game_report.h"
#include "report/quantity.h"
#include "scene/repackage.h"
#include "scene/textures.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define BRIEF(value) AS_DECIMAL(value, 2)
#define WHOLE(value) AS_NUMBER(round(value))

enum { INSTANCE_INDENT = 2, TEXTURE_INDENT = 11 };

const char *finding_drawn(const finding *f)
{
    return texsim_look_name(f->look == TEXSIM_LOOK_WAITING ? TEXSIM_LOOK_LOW : f->look);
}

/* Returns the lines after it. */
static const char *write_first_line(buffer *out, const char *lines)
{
    char line[RULE_TEXT_SIZE];
    size_t length = strcspn(lines, "\n");
    (void)snprintf(line, sizeof line, "%.*s", (int)length, lines);
    buffer_escaped(out, line);
    return lines + length + (lines[length] == '\n');
}

static void write_unswitched_reason(buffer *out, const finding *f)
{
    if (f->rule)
        write_first_line(out, f->rule);
    else
        buffer_printf(out, "the policy keeps it %s at every distance",
                      f->thresholds.switching == TEXSIM_STAYS_FULL ? "full" : "low");
}

static void write_level_reason(buffer *out, const finding *f)
{
    if (f->why == REASON_RAMPING)
        buffer_printf(out, "still ramping, with kB at %s", BRIEF(f->factors.kb));
    else if (f->why == REASON_PRESSURE)
        buffer_printf(out, "%s has set kA to %s", f->rule ? "memory pressure" : "the policy",
                      BRIEF(f->factors.ka));
    else
        buffer_text(out, f->why == REASON_NEAR ? "near enough" : "too far");

    /* Where the ramp is not the reason, the distance that it leads to is the one to know. */
    bool skips_ramp = f->factors.ramping && (f->why == REASON_TOO_FAR || f->why == REASON_PRESSURE);
    double full_below = skips_ramp ? f->factors.ka * f->thresholds.enter * f->thresholds.scale
                                   : finding_full_below(f);
    buffer_printf(out, ": d is %s m, and it turns full below %s m%s", BRIEF(f->d),
                  BRIEF(full_below), skips_ramp ? " once the ramp is over" : "");
}

/* No distance is below a threshold of 0 or less, so there is no band to speak of. */
static bool never_turns_full(const finding *f)
{
    bool is_about_distance =
        f->why == REASON_TOO_FAR || f->why == REASON_IN_BAND || f->why == REASON_PRESSURE;
    return is_about_distance && f->thresholds.enter * f->thresholds.scale <= 0;
}

static void write_asset_reason(buffer *out, const finding *f, const texsim_asset *asset, bool named)
{
    const char *form = f->look == TEXSIM_LOOK_MISSING ? "low" : "full";
    if (f->why == REASON_PINNED)
        buffer_printf(out, "pinned %s, whatever the level (assumed)",
                      asset->pin == TEXSIM_PIN_FULL ? "full" : "low");
    else if (f->why == REASON_REFUSED)
        buffer_text(out, "refused by the budget: no room for the full form");
    else if (f->loads_ahead == 0)
        buffer_printf(out, "waiting, behind no other load, for the %s form", form);
    else
        buffer_printf(out, "waiting behind %u load%s for the %s form", f->loads_ahead,
                      plural(f->loads_ahead), form);
    if (named) {
        buffer_text(out, f->why == REASON_PINNED ? ": " : " of ");
        buffer_escaped(out, asset->name);
    }
}

static void write_one_form_reason(buffer *out, const finding *f, const texsim_scene *scene,
                                  uint32_t named_asset)
{
    const game_report *game = scene_game(scene)->report;
    bool can_ask = game && game->lone_form_reason && f->asset != TEXSIM_NONE;
    const char *own = can_ask ? game->lone_form_reason(&scene->assets[f->asset]) : NULL;
    buffer_text(out, own ? own : "there is no full form to switch to");
    if (own && f->asset != named_asset) {
        buffer_text(out, ": ");
        buffer_escaped(out, scene->assets[f->asset].name);
    }
}

/* "the 512x512 mip of rock" */
static void write_mip_name(buffer *out, const finding *f, const texsim_scene *scene,
                           uint32_t named_asset)
{
    uint32_t place = scene_chain_place(scene, f->asset), first = f->asset + 1 - place;
    const texsim_texture *texture =
        &scene->textures[texsim_scene_find_texture(scene, &(texsim_slot){.asset = first})];
    if (f->look == TEXSIM_LOOK_MISSING || f->why == REASON_ONE_FORM) {
        buffer_text(out, "the smallest mips");
    } else {
        texsim_texture_form mip = texture_form_from_mip(texture->forms[TEXSIM_FULL],
                                                        scene_chain_length(scene, first) - place);
        buffer_printf(out, "the %ux%u mip", mip.width, mip.height);
    }
    if (first != named_asset) {
        buffer_text(out, " of ");
        buffer_escaped(out, scene->assets[first].name);
    }
}

/* False, with nothing written, if the reason is not about one mip. */
static bool write_mip_reason(buffer *out, const finding *f, const texsim_scene *scene,
                             uint32_t named_asset)
{
    static const char *const openings[REASON_REFUSED + 1] = {
        [REASON_NEAR] = "near enough for ",
        [REASON_TOO_FAR] = "too far for ",
        [REASON_IN_BAND] = "inside the band of ",
        [REASON_ONE_FORM] = "there is nothing to stream above ",
        [REASON_WAITING] = "waiting for ",
        [REASON_REFUSED] = "refused by the budget: no room for ",
    };
    if (!scene_chain_place(scene, f->asset) || !openings[f->why])
        return false;
    buffer_text(out, openings[f->why]);
    write_mip_name(out, f, scene, named_asset);
    if (f->why == REASON_NEAR || f->why == REASON_TOO_FAR)
        buffer_printf(out, ": d is %s m, and it is wanted below %s m", BRIEF(f->d),
                      BRIEF(finding_full_below(f)));
    else if (f->why == REASON_IN_BAND)
        buffer_printf(out, ": d is %s m, and from %s to %s m it stays as it was", BRIEF(f->d),
                      BRIEF(finding_full_below(f)), BRIEF(finding_low_from(f)));
    else if (f->why == REASON_WAITING && f->loads_ahead)
        buffer_printf(out, ", behind %u load%s", f->loads_ahead, plural(f->loads_ahead));
    return true;
}

void finding_write_reason(buffer *out, const finding *f, const texsim_scene *scene,
                          uint32_t named_asset)
{
    if (write_mip_reason(out, f, scene, named_asset))
        return;
    if (never_turns_full(f)) {
        buffer_printf(out, "no distance is near enough: it would turn full below %s m",
                      BRIEF(f->thresholds.enter * f->thresholds.scale));
        return;
    }
    switch (f->why) {
    case REASON_INACTIVE:
        buffer_printf(out, "out of range: it is %s m away, and active within %s m (assumed)",
                      BRIEF(f->distance), BRIEF(f->range));
        break;
    case REASON_NEAR:
    case REASON_TOO_FAR:
    case REASON_RAMPING:
    case REASON_PRESSURE:
        write_level_reason(out, f);
        break;
    case REASON_IN_BAND:
        buffer_printf(out, "inside the band: d is %s m, and from %s to %s m it stays as it was",
                      BRIEF(f->d), BRIEF(finding_full_below(f)), BRIEF(finding_low_from(f)));
        break;
    case REASON_GATED:
        buffer_text(out, "gated by ");
        buffer_escaped(out, f->factors.gate);
        buffer_text(out, ": switching is off");
        break;
    case REASON_UNSWITCHED:
        write_unswitched_reason(out, f);
        break;
    case REASON_ONE_FORM:
        write_one_form_reason(out, f, scene, named_asset);
        break;
    case REASON_PINNED:
    case REASON_WAITING:
    case REASON_REFUSED:
        write_asset_reason(out, f, &scene->assets[f->asset], f->asset != named_asset);
        break;
    }
}

/* For a policy that does not describe its own rule. */
static void write_generic_rule(buffer *out, const texsim_explanation *e, const finding *f,
                               int indent)
{
    const texsim_thresholds *t = &f->thresholds;
    buffer_printf(out, "%*sunder ", indent, "");
    buffer_escaped(out, e->policy_name);
    buffer_printf(out, ":\n%*sturns full when d <  kB * enter * scale = %s * %s * %s = %s m\n",
                  indent, "", AS_TERM(f->factors.kb), AS_TERM(t->enter), AS_TERM(t->scale),
                  AS_TERM(finding_full_below(f)));
    buffer_printf(out, "%*sturns low  when d >= kA * leave * scale = %s * %s * %s = %s m\n", indent,
                  "", AS_TERM(f->factors.ka), AS_TERM(t->leave), AS_TERM(t->scale),
                  AS_TERM(finding_low_from(f)));
}

static void write_rule(buffer *out, const texsim_explanation *e, const finding *f, int indent)
{
    if (f->thresholds.switching != TEXSIM_SWITCHES)
        return;
    if (!f->rule)
        write_generic_rule(out, e, f, indent);
    for (const char *rest = f->rule; rest && *rest;) {
        buffer_printf(out, "%*s", indent, "");
        rest = write_first_line(out, rest);
        buffer_text(out, "\n");
    }
}

static void write_distance(buffer *out, const finding *f)
{
    buffer_printf(out,
                  "  d = distance * tan(fov_y / 2) / tan(21.5) = %s * %s = %s m, at fov_y %s\n",
                  AS_TERM(f->distance), AS_TERM(texsim_fov_factor(f->fov_y)), AS_TERM(f->d),
                  AS_TERM(f->fov_y));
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
        buffer_printf(out, "It has been full since %s s.\n", AS_TERM(s->full_at));
    else
        buffer_printf(out, "It turns full at %s s, %s later.\n", AS_TERM(s->full_at),
                      AS_SECONDS(s->full_at - f->time));
}

static void write_slot(buffer *out, const texsim_explanation *e, const texsim_slot_state *slot)
{
    const char *name = e->scene->textures[slot->texture].name;
    buffer_printf(out, "%*s", TEXTURE_INDENT, "");
    if (name && !e->is_per_asset) {
        buffer_escaped(out, name);
        buffer_text(out, " ");
    }
    buffer_printf(out, "draws %s of its %s texels a side, and the screen could show %s",
                  WHOLE(slot->drawn_size), WHOLE(slot->full_size), WHOLE(slot->screen_size));
    if (slot->mips_short > 0)
        buffer_printf(out, ": %s mips short", BRIEF(slot->mips_short));
    buffer_text(out, "\n");
}

static bool repeats_a_slot(const subject *s, size_t index)
{
    const texsim_slot_state *slot = &s->slots.items[index];
    for (size_t i = 0; i < index; i++)
        if (s->slots.items[i].texture == slot->texture && s->slots.items[i].span == slot->span)
            return true;
    return false;
}

static void write_sharpness(buffer *out, const texsim_explanation *e, const subject *s)
{
    subject_sharpness whole = subject_sharpness_of(e, s);
    if (!isnan(whole.mips_short))
        buffer_printf(out,
                      "On average, its textures are %s mips short of the screen, and magnified by "
                      "%s (assumed).\n",
                      BRIEF(whole.mips_short), BRIEF(whole.mips_magnified));
    if (whole.low_enough_from > 0)
        buffer_printf(out, "Its %s are enough from d = %s m; nearer, they are magnified.\n",
                      e->streams_mips ? "smallest mips" : "low forms",
                      AS_NUMBER(whole.low_enough_from));
    if (!s->slots.count && e->is_moment)
        buffer_printf(out, "Sharpness was not measured: %s.\n",
                      e->scene->texture_count ? "it has no texture of a known size"
                                              : "the scene has no texture sizes (textures.csv)");
}

static void write_texture(buffer *out, const texsim_explanation *e, const subject *s,
                          const texture_finding *texture)
{
    const finding *whole = &s->history.items[0], *f = &texture->found;
    const texsim_asset *asset = &e->scene->assets[texture->use.asset];
    buffer_printf(out, "  %-8s ", finding_drawn(f));
    buffer_escaped(out, asset->name);
    buffer_printf(out, " (%u slot%s)", texture->use.slots, plural(texture->use.slots));
    bool follows_the_whole = whole->asset == TEXSIM_NONE && f->why == whole->why;
    if (!follows_the_whole) {
        buffer_text(out, ": ");
        finding_write_reason(out, f, e->scene, texture->use.asset);
    }
    buffer_text(out, "\n");
    if (e->is_per_asset)
        write_rule(out, e, f, TEXTURE_INDENT);
    for (size_t i = 0; i < s->slots.count; i++) {
        const texsim_slot_state *slot = &s->slots.items[i];
        if (e->scene->textures[slot->texture].asset == texture->use.asset && !repeats_a_slot(s, i))
            write_slot(out, e, slot);
    }
}

static void write_moment(buffer *out, const texsim_explanation *e, const subject *s)
{
    const finding *f = &s->history.items[0];
    buffer_printf(out, " at %s s (frame %s) is %s.\nWhy: ", AS_TERM(f->time), AS_COUNT(f->frame),
                  finding_drawn(f));
    finding_write_reason(out, f, e->scene, TEXSIM_NONE);
    buffer_text(out, ".\n");
    if (e->knows_full_at)
        write_when_full(out, s, f);
    write_sharpness(out, e, s);
    buffer_text(out, "\n");
    if (!e->ignores_fov)
        write_distance(out, f);
    if (!e->is_per_asset)
        write_rule(out, e, f, INSTANCE_INDENT);
    write_columns(out, s);
    if (s->textures.count > 0 && f->look != TEXSIM_LOOK_INACTIVE) {
        buffer_text(out, "\n");
        for (size_t i = 0; i < s->textures.count; i++)
            write_texture(out, e, s, &s->textures.items[i]);
    }
}

static void write_history(buffer *out, const texsim_explanation *e, const subject *s)
{
    buffer_printf(out, "\n%10s  %-8s  %s\n", "from (s)", "drawn", "why");
    for (size_t i = 0; i < s->history.count; i++) {
        const finding *f = &s->history.items[i];
        buffer_printf(out, "%10s  %-8s  ", AS_TERM(f->time), finding_drawn(f));
        finding_write_reason(out, f, e->scene, TEXSIM_NONE);
        buffer_text(out, "\n");
    }
    write_sharpness(out, e, s);
}

static void write_caveats(buffer *out, const texsim_explanation *e)
{
    const texsim_scene *scene = e->scene;
    if (e->streams_mips)
        buffer_text(out,
                    "\nHere, full means that every wanted mip is there, and low that one is late "
                    "or none is wanted.\n");
    if (texsim_incomplete_lowers_memory(&scene->incomplete)) {
        buffer_text(out, "\nIncomplete: the scene has ");
        incomplete_write(out, &scene->incomplete);
        buffer_text(out, ".\n");
    }
    for (size_t i = 0; i < scene->note_count; i++) {
        buffer_text(out, i ? "Note: " : "\nNote: ");
        buffer_escaped(out, scene->notes[i]);
        buffer_text(out, "\n");
    }
}

char *texsim_explanation_text(const texsim_explanation *explanation, texsim_error *error)
{
    if (!explanation) {
        texsim_fail(error, TEXSIM_ERROR_USAGE, "there is no explanation to write");
        return NULL;
    }
    buffer out = {0};
    for (size_t i = 0; i < explanation->subjects.count; i++) {
        const subject *s = &explanation->subjects.items[i];
        buffer_text(&out, i ? "\n" : "");
        buffer_escaped(&out, explanation->scene->instances[s->instance].name);
        if (explanation->is_moment)
            write_moment(&out, explanation, s);
        else
            write_history(&out, explanation, s);
    }
    if (explanation->match_count > explanation->subjects.count)
        buffer_printf(&out,
                      "\nThese are the first %zu of %s matches; narrow the pattern, or add --near "
                      "or --limit.\n",
                      explanation->subjects.count, AS_COUNT(explanation->match_count));
    write_caveats(&out, explanation);
    return buffer_take_text(&out, error);
}
