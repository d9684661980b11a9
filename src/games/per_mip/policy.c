/* Streaming mip by mip, in the manner of Unreal and Unity. The whole rule is assumed: a slot wants
 * a mip where the mip below it would be magnified.
 *
 * Each texture is packaged as a chain (see scene/repackage.h), so each streamed mip has a level. */
#include "base/array.h"
#include "base/limits.h"
#include "base/text.h"
#include "engine/options.h"
#include "engine/sharpness.h"
#include "engine/summary.h"
#include "games/per_mip/game.h"
#include "games/per_mip/image_file.h"
#include "report/quantity.h"
#include "scene/repackage.h"
#include "scene/textures.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define LEAVE_FACTOR 1.1

/* clang-format off */
static const option_row own_options[] = {
    {{"tail", "TEXELS", "mips with no longer side than this are always resident", PER_MIP, .modelled = true, .assumed = true},
     OPTION_WHOLE, 1, LIMIT_TEXTURE_SIDE, .initial = 64},
    {{"mip-bias", "MIPS", "how many mips less than the screen could show are wanted", PER_MIP, .modelled = true, .assumed = true},
     OPTION_NUMBER, -16, 16, .initial = 0},
};
/* clang-format on */

const option_table per_mip_options = {own_options, COUNT_OF(own_options)};

/* A texture that is being packaged, and the file that its mips are really read from, if any. */
typedef struct chain_source {
    const package *package;
    texsim_texture_form shape;
    const texsim_form *whole; /* NULL for numbers alone */
    bool is_located;
    image_file file;
} chain_source;

static bool locate_mips(chain_source *source, texsim_error *error)
{
    const package *p = source->package;
    const texsim_form *whole = &p->origin->forms[TEXSIM_LOW];
    if (scene_game(p->source) != &per_mip_game || !whole->file ||
        p->origin->forms[TEXSIM_FULL].exists)
        return true;
    source->whole = whole;
    if (!image_file_of_form(p->source->root, whole, &source->file, error))
        return error->code != TEXSIM_ERROR_MEMORY;
    const texture_info *found = &source->file.texture;
    source->is_located = source->file.has_mips && source->file.codec == whole->codec &&
                         found->width == source->shape.width &&
                         found->height == source->shape.height &&
                         found->mips == source->shape.mips &&
                         found->format == texture_format_named(source->shape.format);
    return true;
}

static texsim_form form_of_mips(const chain_source *source, uint32_t first, uint32_t count)
{
    texsim_texture_form mips = texture_form_from_mip(source->shape, first);
    bool is_tail = mips.mips == count;
    mips.mips = count;
    texsim_form form = package_form(source->package, texture_form_bytes(mips));
    if (source->is_located) {
        image_file_place_mips(&source->file, source->whole, first, count, &form);
    } else if (source->whole && is_tail) {
        /* The file is missing, damaged or not as the table says. Reading it will report which. */
        form.file = source->whole->file;
        form.offset = source->whole->offset;
        form.length = source->whole->length;
    }
    return form;
}

/* The first asset has the tail and the mip above it. Each larger mip is "NAME@WIDTHxHEIGHT". */
static bool add_chain(const package *p, texsim_error *error)
{
    texsim_texture *texture = p->textures;
    chain_source source = {.package = p, .shape = texture->forms[TEXSIM_FULL]};
    uint32_t tail = (uint32_t)options_value(p->options, "tail");
    uint32_t streamed = package_split(texture, tail, tail);
    if (!locate_mips(&source, error))
        return false;

    texsim_asset first = {.name = p->name, .low_width = texture->forms[TEXSIM_LOW].width};
    first.forms[TEXSIM_LOW] = form_of_mips(&source, streamed, source.shape.mips - streamed);
    if (streamed > 0)
        first.forms[TEXSIM_FULL] = form_of_mips(&source, streamed - 1, 1);
    bool ok = package_add_to_chain(p, &first, 1, error);
    for (uint32_t place = 2; ok && place <= streamed; place++) {
        texsim_texture_form mip = texture_form_from_mip(source.shape, streamed - place);
        char *name = text_printf(error, "%s@%" PRIu32 "x%" PRIu32, p->name, mip.width, mip.height);
        texsim_asset next = {.name = name};
        next.forms[TEXSIM_FULL] = form_of_mips(&source, streamed - place, 1);
        ok = name && package_add_to_chain(p, &next, place, error);
        free(name);
    }
    return ok;
}

const packaging per_mip_packaging = {
    .by_texture = true, .always = true, .option = "tail", .add = add_chain};

typedef struct streamer {
    double screen_height, bias_factor;
    double size_below[]; /* by asset: that of the mip below its full form, in texels */
} streamer;

static void *create(void *context, const texsim_policy_host *host, texsim_error *error)
{
    (void)context;
    const texsim_scene *scene = host->scene;
    streamer *s = array_new(1, sizeof *s + scene->asset_count * sizeof *s->size_below, error);
    if (!s)
        return NULL;
    s->screen_height = host->options->screen_height;
    s->bias_factor = exp2(options_value(host->options, "mip-bias"));
    for (uint32_t i = 0; i < scene->texture_count; i++) {
        const texsim_texture *texture = &scene->textures[i];
        texsim_texture_form full = texture->forms[TEXSIM_FULL];
        uint32_t streamed = full.mips - MIN(texture->forms[TEXSIM_LOW].mips, full.mips);
        for (uint32_t link = 0; link < MIN(streamed, scene_chain_length(scene, texture->asset));
             link++)
            s->size_below[texture->asset + link] =
                sharpness_size(texture_form_from_mip(full, streamed - link));
    }
    return s;
}

static texsim_thresholds thresholds(const void *state, const texsim_instance *instance,
                                    const texsim_use *use)
{
    (void)instance;
    const streamer *s = state;
    if (s->size_below[use->asset] == 0)
        return (texsim_thresholds){.switching = TEXSIM_STAYS_LOW};
    double within =
        sharpness_magnified_within(s->screen_height, use->span, s->size_below[use->asset]) /
        s->bias_factor;
    return (texsim_thresholds){TEXSIM_SWITCHES, .leave = LEAVE_FACTOR * within, .enter = within,
                               .scale = 1};
}

static void describe(const void *state, const texsim_level_facts *facts, char *text, size_t size)
{
    const streamer *s = state;
    if (facts->thresholds.switching != TEXSIM_SWITCHES)
        (void)snprintf(text, size,
                       "all of its mips are in the tail, which is always resident (assumed)\n");
    else
        (void)snprintf(
            text, size,
            "the mip below has %s texels over %s m: wanted below T = %s m, released from "
            "%s m (assumed)\n",
            AS_TERM(s->size_below[facts->use->asset]), AS_TERM(facts->use->span),
            AS_TERM(facts->full_below), AS_TERM(facts->low_from));
}

static bool summarise(void *state, texsim_summary *summary, texsim_error *error)
{
    (void)state;
    const texsim_options *options = &summary->options;
    return summary_assume(summary, error, "mip-bias",
                          "a mip is wanted where the mip below it would be magnified on a screen "
                          "of %u lines, with a bias of %s mips, until 10 %% further away",
                          options->screen_height, AS_TERM(options_value(options, "mip-bias"))) &&
           summary_assume(summary, error, "tail",
                          "the mips of up to %s texels a side are resident for every texture in "
                          "use, and each larger one loads after the one below it",
                          AS_TERM(options_value(options, "tail")));
}

const texsim_policy per_mip_policy = {
    .name = PER_MIP,
    .scope = TEXSIM_LEVEL_PER_ASSET,
    .create = create,
    .destroy = free,
    .thresholds = thresholds,
    .summarise = summarise,
    .describe = describe,
};
