/* The sentences that qualify a result. */
#include "report/caveats.h"

#include "base/array.h"
#include "report/game_report.h"
#include "report/quantity.h"

#include <math.h>

/* Our choice: a wait that a player notices. */
#define LATE_SECONDS 0.5

void incomplete_write(buffer *out, const texsim_incomplete *incomplete)
{
    const struct {
        uint64_t count;
        const char *noun, *rest;
    } parts[] = {
        {incomplete->ignored_mod_files, "mod file", " that could not be counted"},
        {incomplete->unmeasured_forms, "form", " of unknown size"},
        {incomplete->stand_ins, "stand-in", " without textures"},
        {incomplete->missing_maps, "unreadable map", ""},
        {incomplete->missing_models, "missing model", ""},
        {incomplete->missing_materials, "missing material", ""},
        {incomplete->missing_packages, "missing package", ""},
    };
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (!parts[i].count)
            continue;
        buffer_printf(out, "%s%s %s%s%s", separator, AS_COUNT(parts[i].count), parts[i].noun,
                      plural(parts[i].count), parts[i].rest);
        separator = ", ";
    }
    if (incomplete->missing_packages && incomplete->named_packages)
        buffer_printf(out, " of the %s named", AS_COUNT(incomplete->named_packages));
}

void caveat_left_out(buffer *out, const texsim_incomplete *incomplete)
{
    bool lowers_memory = texsim_incomplete_lowers_memory(incomplete);
    if (!lowers_memory && !incomplete->missing_packages)
        return;
    buffer_text(out, "The scene has ");
    incomplete_write(out, incomplete);
    buffer_text(
        out,
        lowers_memory
            ? ". Memory is at least what is shown, and the other figures cover only what was found."
            : ". Even a whole game lacks a few.");
}

const char *budget_doubt(const texsim_summary *summary)
{
    uint64_t uncounted = summary->measured.uncounted_bytes;
    if (uncounted > 0 && summary->peak_needed_bytes + uncounted > summary->options.budget)
        return "some files are larger than the scene says";
    return summary->assets_met == 0 ? "the path used no texture" : NULL;
}

device_pace device_pace_of(const texsim_summary *summary)
{
    const texsim_options *options = &summary->options;
    if (options->clock == TEXSIM_CLOCK_MODEL && options->device.instant)
        return PACE_UNKNOWN;
    if (summary->load_latency.p95 > LATE_SECONDS)
        return PACE_BEHIND;
    if (summary->load_latency.max > LATE_SECONDS)
        return PACE_SOME_LATE;
    return isnan(summary->load_latency.max) ? PACE_UNKNOWN : PACE_KEPT_UP;
}

void caveat_device(buffer *out, const texsim_summary *summary)
{
    const char *openings[] = {
        [PACE_KEPT_UP] = "The device kept up: no load that ended took",
        [PACE_SOME_LATE] = "The device mostly kept up: at most 5% of the loads took",
        [PACE_BEHIND] = "The device FELL BEHIND: at least 5% of the loads took",
    };
    device_pace pace = device_pace_of(summary);
    if (pace != PACE_UNKNOWN)
        buffer_printf(out, "%s over %s, map loads included.", openings[pace],
                      AS_SECONDS(LATE_SECONDS));
}

void caveat_burst(buffer *out, const texsim_summary *summary)
{
    if (isnan(summary->burst.time))
        return;
    buffer_printf(out,
                  "Peaks are over %s. The most that one frame asked for is %s to read, at %s s, "
                  "and %s to decode.",
                  AS_SECONDS(summary->options.window), AS_BYTES(summary->burst.read_bytes),
                  AS_DECIMAL(summary->burst.time, 2), AS_BYTES(summary->burst.decoded_bytes));
}

void caveat_coverage(buffer *out, const texsim_summary *summary)
{
    if (!summary->asset_count)
        return;
    buffer_printf(out, "The path used %s of the scene's %s asset%s", AS_COUNT(summary->assets_met),
                  AS_COUNT(summary->asset_count), plural(summary->asset_count));
    if (summary->mod_assets)
        buffer_printf(out, ", and %s of the %s from mods",
                      summary->mod_assets_met ? AS_COUNT(summary->mod_assets_met) : "NONE",
                      AS_COUNT(summary->mod_assets));
    buffer_text(out, summary->assets_met < summary->asset_count
                         ? ". Other places may need more memory."
                         : ".");
}

void caveat_lingering(buffer *out, const texsim_summary *summary)
{
    if (summary->peak_resident_bytes > summary->peak_in_use_bytes)
        buffer_text(out, "Resident is the highest because it also counts forms that are no longer "
                         "in use but not yet evicted (--linger).");
}

void caveat_pressure(buffer *out, const texsim_summary *summary)
{
    if (summary->ka_below_1_seconds > 0)
        buffer_printf(out,
                      "kA was below 1 for %s. Fewer full forms were asked for then, so the "
                      "picture was worse than the waiting shows.",
                      AS_SECONDS(summary->ka_below_1_seconds));
}

/* The settles that came to rest too soon. */
typedef struct early_settles {
    size_t count, never_complete;
    uint64_t most_refused;
    bool had_policy_work;
    double longest; /* until one was complete; NAN if none was */
} early_settles;

static early_settles find_early_settles(const texsim_summary *summary)
{
    early_settles early = {.longest = NAN};
    for (size_t i = 0; i < summary->settle_count; i++) {
        const texsim_settle *settle = &summary->settles[i];
        if (isnan(settle->seconds) || settle->complete_seconds <= settle->seconds)
            continue;
        early.count++;
        early.never_complete += isnan(settle->complete_seconds) ? 1 : 0;
        early.most_refused = MAX(early.most_refused, settle->refused_forms);
        early.had_policy_work |= settle->refused_forms == 0;
        early.longest = fmax(early.longest, settle->complete_seconds);
    }
    return early;
}

void caveat_settles(buffer *out, const texsim_summary *summary, const texsim_scene *scene)
{
    early_settles early = find_early_settles(summary);
    if (!early.count)
        return;
    const game_blur *blur = game_blur_of(scene);
    buffer_text(out, "Loading stopped while ");
    if (early.most_refused)
        buffer_printf(out, "the budget still refused %s%s form%s%s",
                      early.count > 1 ? "up to " : "", AS_COUNT(early.most_refused),
                      plural(early.most_refused), early.had_policy_work ? " or " : "");
    if (early.had_policy_work)
        buffer_text(out, blur ? blur->unsettled : "the policy still had work to do");
    buffer_printf(out, " (%s time%s of %s).", AS_COUNT(early.count), plural(early.count),
                  AS_COUNT(summary->settle_count));
    if (!isnan(early.longest))
        buffer_printf(out, " A complete picture took up to %s.", AS_SECONDS(early.longest));
    if (early.never_complete)
        buffer_printf(out, " The picture was never complete (%s time%s).",
                      AS_COUNT(early.never_complete), plural(early.never_complete));
}

void caveat_sharpness(buffer *out, const texsim_summary *summary)
{
    if (summary->sharpness_unmeasured) {
        buffer_printf(out, "Sharpness was not measured: %s.", summary->sharpness_unmeasured);
        return;
    }
    buffer_printf(
        out, "Sharpness is for a screen of %s lines, and counts all directions from the camera",
        AS_COUNT(summary->options.screen_height));
    if (summary->sized_slots < summary->slots)
        buffer_printf(out, ". It covers only the %s of %s texture slots that have a size",
                      AS_COUNT(summary->sized_slots), AS_COUNT(summary->slots));
    buffer_text(out, ".");
}
