/* The import from start to end, and what it tells the user. */
#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "games/sunset_overdrive/import/build.h"
#include "games/sunset_overdrive/import/chain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

texsim_sunset_import texsim_sunset_import_default(void)
{
    return (texsim_sunset_import){.range = INFINITY};
}

static bool check_options(const texsim_sunset_import *options, texsim_error *error)
{
    if (!options->install || !options->out)
        return FAIL(error, TEXSIM_ERROR_USAGE, "an import needs an install and a scene's folder");
    if (options->range == INFINITY || (options->range > 0 && options->range <= LIMIT_METRES))
        return true;
    return FAIL(error, TEXSIM_ERROR_USAGE, "the range is %s; give a distance above 0, in metres",
                number_format(options->range).text);
}

/* An empty scene would pass for a city that needs no memory. */
static bool check_not_empty(const catalogue *c, const texsim_scene *scene, texsim_error *error)
{
    if (scene->instance_count > 0)
        return true;
    if (missing_count(&c->missing, NULL) == 0)
        return FAIL_IN(error, TEXSIM_ERROR_INPUT, c->options->install, 0,
                       "the chosen zones place no models; choose others with --zone");
    buffer lines = {0};
    missing_summarise(&c->missing, &lines);
    char *missing = buffer_take_text(&lines, error);
    if (!missing)
        return false;
    const char *first = missing + strspn(missing, " ");
    error_set_in(error, TEXSIM_ERROR_INPUT, c->options->install, 0,
                 "no instance is left, for want of %.*s; check that the install is whole",
                 (int)strcspn(first, "\n"), first);
    free(missing);
    return false;
}

static void summarise_textures(const texsim_scene *scene, buffer *text)
{
    uint64_t bytes[2] = {0}, streams = 0;
    for (uint32_t i = 0; i < scene->asset_count; i++) {
        const texsim_form *forms = scene->assets[i].forms;
        bytes[TEXSIM_LOW] += forms[TEXSIM_LOW].bytes;
        bytes[TEXSIM_FULL] += forms[TEXSIM_FULL].bytes;
        streams += forms[TEXSIM_FULL].exists;
    }
    buffer_printf(text, "  textures    %s (%s SD)\n", number_format_count(scene->asset_count).text,
                  number_format_bytes((double)bytes[TEXSIM_LOW]).text);
    buffer_printf(text, "  HD streams  %s (%s)\n", number_format_count(streams).text,
                  number_format_bytes((double)bytes[TEXSIM_FULL]).text);
}

static char *summarise(const catalogue *c, const texsim_scene *scene, uint64_t left_out,
                       texsim_error *error)
{
    buffer text = {0};
    buffer_text(&text, "Wrote the scene ");
    buffer_escaped(&text, c->options->out);
    buffer_printf(&text, "\n  zones       %s%s\n",
                  number_format_count(c->wanted[SUNSET_ZONE].count).text,
                  c->options->zone_count ? "" : " (assumed: each hex's main and ground zone)");
    buffer_printf(&text, "  instances   %s", number_format_count(scene->instance_count).text);
    if (left_out > 0)
        buffer_printf(&text, " (and %s left out)", number_format_count(left_out).text);
    buffer_printf(&text, "\n  models      %s\n", number_format_count(scene->model_count).text);
    summarise_textures(scene, &text);
    if (missing_count(&c->missing, NULL) > 0) {
        buffer_text(&text, "Missing, and listed in " MISSING_FILE_NAME ":\n");
        missing_summarise(&c->missing, &text);
    }
    if (c->options->range == INFINITY)
        buffer_text(&text, "Every instance is always active; --range METRES stands for the game's "
                           "loading of hexes.\n");
    buffer_text(&text, "This import has been tested on generated installs only, never on the "
                       "game's own files.\n");
    return buffer_take_text(&text, error);
}

static char *import(catalogue *c, texsim_scene *scene, texsim_error *error)
{
    uint64_t left_out;
    if (!catalogue_open(c, error) || !chain_follow(c, error) ||
        !build_sunset_scene(c, scene, &left_out, error))
        return NULL;
    missing_warn_of_damage(&c->missing, c->monitor);
    if (!check_not_empty(c, scene, error))
        return NULL;
    if (scene->asset_count == 0)
        monitor_warn(c->monitor, "no material led to a texture, so the scene streams nothing");
    char *summary = summarise(c, scene, left_out, error);
    if (summary && missing_save_scene(&c->missing, scene, c->options->out, error))
        return summary;
    free(summary);
    return NULL;
}

char *texsim_import_sunset_overdrive(const texsim_sunset_import *options,
                                     const texsim_monitor *monitor, texsim_error *error)
{
    if (!check_options(options, error))
        return NULL;
    catalogue c = {.options = options, .monitor = monitor};
    texsim_scene *scene = texsim_scene_create("sunset-overdrive", options->install, error);
    char *summary = scene ? import(&c, scene, error) : NULL;
    texsim_scene_free(scene);
    catalogue_close(&c);
    return summary;
}
