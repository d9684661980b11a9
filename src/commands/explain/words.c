/* A finding in words. */
#include "commands/explain/words.h"

#include "report/quantity.h"

#define ROUNDED(value) AS_DECIMAL(value, 2)

const char *words_reason_name(reason why)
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

const char *words_drawn(texsim_look look)
{
    return texsim_look_name(look == TEXSIM_LOOK_WAITING ? TEXSIM_LOOK_LOW : look);
}

static void write_level_reason(buffer *out, const finding *f)
{
    if (f->why == REASON_RAMPING)
        buffer_printf(out, "still ramping, with kB at %s", ROUNDED(f->factors.kb));
    else if (f->why == REASON_PRESSURE)
        buffer_printf(out, "memory pressure has set kA to %s", ROUNDED(f->factors.ka));
    else
        buffer_text(out, f->why == REASON_NEAR ? "near enough" : "too far");

    /* Where the ramp is not the reason, the distance that it leads to is the one to know. */
    bool skips_ramp = f->factors.ramping && (f->why == REASON_TOO_FAR || f->why == REASON_PRESSURE);
    double full_below = skips_ramp ? f->factors.ka * f->thresholds.enter * f->thresholds.scale
                                   : finding_full_below(f);
    buffer_printf(out, ": d is %s m, and it turns full below %s m%s", ROUNDED(f->d),
                  ROUNDED(full_below), skips_ramp ? " once the ramp is over" : "");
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

void words_write_reason(buffer *out, const finding *f, const texsim_scene *scene, uint32_t in_hand)
{
    if (never_turns_full(f)) {
        buffer_printf(out, "no distance is near enough: it would turn full below %s m",
                      ROUNDED(f->thresholds.enter * f->thresholds.scale));
        return;
    }
    switch (f->why) {
    case REASON_INACTIVE:
        buffer_printf(out, "out of range: it is %s m away, and active within %s m (assumed)",
                      ROUNDED(f->distance), ROUNDED(f->range));
        break;
    case REASON_NEAR:
    case REASON_TOO_FAR:
    case REASON_RAMPING:
    case REASON_PRESSURE:
        write_level_reason(out, f);
        break;
    case REASON_IN_BAND:
        buffer_printf(out, "inside the band: d is %s m, and from %s to %s m it stays as it was",
                      ROUNDED(f->d), ROUNDED(finding_full_below(f)), ROUNDED(finding_low_from(f)));
        break;
    case REASON_GATED:
        buffer_text(out, "gated by ");
        buffer_escaped(out, f->factors.gate);
        buffer_text(out, ": switching is off");
        break;
    case REASON_UNSWITCHED:
        buffer_text(out, "it has no border, so it never switches (assumed)");
        break;
    case REASON_ONE_FORM:
        buffer_text(out, "there is no full form to switch to");
        break;
    case REASON_PINNED:
    case REASON_WAITING:
    case REASON_REFUSED:
        write_asset_reason(out, f, &scene->assets[f->asset], f->asset != in_hand);
        break;
    }
}
