/* Sunset Overdrive's HD streams. The whole rule is assumed: HD is wanted where the SD top mip would
 * be magnified on screen. */
#include "base/array.h"
#include "base/error.h"
#include "engine/sharpness.h"
#include "engine/summary.h"
#include "games/sunset_overdrive/game.h"
#include "report/quantity.h"
#include "scene/repackage.h"
#include "scene/textures.h"

#include <stdio.h>
#include <stdlib.h>

#define LEAVE_FACTOR 1.1

typedef struct streamer {
    const texsim_scene *scene;
    double screen_height;
} streamer;

static bool check_widths(const texsim_scene *scene, texsim_error *error)
{
    for (uint32_t i = 0; i < scene->asset_count; i++) {
        const texsim_asset *asset = &scene->assets[i];
        if (asset->forms[TEXSIM_FULL].exists && asset->low_width == 0)
            return FAIL_IN(error, TEXSIM_ERROR_INPUT, scene->directory, 0,
                           "asset '%s' has an HD stream and no low_width; give the width of its SD "
                           "form in assets.csv",
                           asset->name);
    }
    return true;
}

static void *create(void *context, const texsim_policy_host *host, texsim_error *error)
{
    (void)context;
    streamer *s = check_widths(host->scene, error) ? array_new(1, sizeof *s, error) : NULL;
    if (s)
        *s = (streamer){host->scene, host->options->screen_height};
    return s;
}

static texsim_thresholds thresholds(const void *state, const texsim_instance *instance,
                                    const texsim_use *use)
{
    (void)instance;
    const streamer *s = state;
    double low_width = s->scene->assets[use->asset].low_width;
    double magnified_within = sharpness_magnified_within(s->screen_height, use->span, low_width);
    return (texsim_thresholds){TEXSIM_SWITCHES, .leave = LEAVE_FACTOR * magnified_within,
                               .enter = magnified_within, .scale = 1};
}

static void describe(const void *state, const texsim_level_facts *facts, char *text, size_t size)
{
    const streamer *s = state;
    (void)snprintf(text, size,
                   "%u texels over %s m: full below T = %s m, low from %s m (assumed)\n",
                   s->scene->assets[facts->use->asset].low_width, AS_TERM(facts->use->span),
                   AS_TERM(facts->full_below), AS_TERM(facts->low_from));
}

static bool summarise(void *state, texsim_summary *summary, texsim_error *error)
{
    (void)state;
    return summary_assume(summary, error, "screen-height",
                          "an HD stream is wanted where the SD top mip would be magnified on a "
                          "screen of %u lines, until 10 %% further away",
                          summary->options.screen_height);
}

const texsim_policy sunset_overdrive_policy = {
    .name = SUNSET_OVERDRIVE,
    .scope = TEXSIM_LEVEL_PER_ASSET,
    .create = create,
    .destroy = free,
    .thresholds = thresholds,
    .summarise = summarise,
    .describe = describe,
};

/* The SD form is the mips from the low size down, and the HD stream is the rest. */
static bool add_package(const package *p, texsim_error *error)
{
    texsim_texture *texture = p->textures;
    const texsim_texture_form *low = &texture->forms[TEXSIM_LOW];
    package_split(texture, low->width, low->height);
    uint64_t sd_bytes = texture_form_bytes(*low);
    texsim_asset asset = {.name = p->name, .low_width = low->width};
    asset.forms[TEXSIM_LOW] = package_form(p, sd_bytes);
    asset.forms[TEXSIM_FULL] =
        package_form(p, texture_form_bytes(texture->forms[TEXSIM_FULL]) - sd_bytes);
    return texsim_scene_add_asset(p->scene, &asset, error);
}

const packaging sunset_overdrive_packaging = {.by_texture = true, .add = add_package};
