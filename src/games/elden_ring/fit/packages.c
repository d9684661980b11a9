/* What each of the mods' packages can lose, and what a choice of drops makes of it and its twin. */
#include "games/elden_ring/fit/fitting.h"

#include "base/text.h"
#include "scene/textures.h"

/* Below these sides, a mip saves next to nothing. */
static const uint32_t least_side[] = {[TEXSIM_FULL] = 64, [TEXSIM_LOW] = 16};

#define USUAL_TWIN_DROP 2
#define TWIN_ENDING_BYTES 4 /* "_l" in UTF-16 */

texsim_texture_form fit_shape_after(const fit_texture *texture, uint32_t drop)
{
    return texture_form_from_mip(texture->source->shape, drop);
}

uint32_t fit_next_drop(const fit_texture *texture, uint32_t drop)
{
    for (uint32_t next = drop + 1; next < TEXTURE_MAX_MIPS; next++)
        if (texture->sound_drops >> next & 1)
            return next;
    return drop;
}

/* Listing. */

/* Direct3D 12 can refuse a top mip with part of a block, and a lone mip would shimmer. */
static bool is_sound(texsim_texture_form shape, pixel_format format)
{
    return (!pixel_format_is_blocks(format) ||
            (shape.width % PIXEL_BLOCK_SIDE == 0 && shape.height % PIXEL_BLOCK_SIDE == 0)) &&
           (shape.mips > 1 || MAX(shape.width, shape.height) <= PIXEL_BLOCK_SIDE);
}

static void describe_drops(fit_texture *texture)
{
    const package_texture *source = texture->source;
    pixel_format format = texture_format_named(source->shape.format);
    texture->bytes[0] = source->bytes;
    for (uint32_t drop = 1; source->is_flat && drop < source->shape.mips; drop++) {
        texsim_texture_form shape = fit_shape_after(texture, drop);
        texture->bytes[drop] = texture_form_bytes(shape);
        texture->sound_drops |= (uint32_t)is_sound(shape, format) << drop;
    }
}

static bool covers(texsim_texture_form shape, texsim_texture_form other)
{
    return shape.width >= other.width && shape.height >= other.height;
}

static bool is_large_enough(const fitting *fit, const fit_texture *texture, texsim_level form,
                            uint32_t drop)
{
    texsim_texture_form shape = fit_shape_after(texture, drop);
    return (texture->unmodded && covers(shape, texture->unmodded->shape)) ||
           ((!texture->unmodded || fit->below_unmodded) &&
            MAX(shape.width, shape.height) >= least_side[form]);
}

static const package_texture *find_in(const package_content *content, texsim_level form,
                                      const char *name)
{
    for (uint32_t i = 0; content && i < content->texture_count; i++) {
        const char *own = content->textures[i].name;
        if (form == TEXSIM_LOW ? texture_stems_match(own, name) : text_equal_folded(own, name))
            return &content->textures[i];
    }
    return NULL;
}

fit_texture *fit_find_texture(const fit_package *package, texsim_level form, const char *name)
{
    const package_content *content = package->source->taken[form].content;
    const package_texture *found = find_in(content, form, name);
    return found ? &package->forms[form].textures[found - content->textures] : NULL;
}

static bool list_textures(fitting *fit, fit_package *package, texsim_level level,
                          texsim_error *error)
{
    const package_file *file = &package->source->taken[level];
    fit_form *form = &package->forms[level];
    if (!file->content)
        return true;
    form->count = file->content->texture_count;
    form->textures = arena_new(&fit->memory, form->count, sizeof *form->textures, error);
    bool may_shrink = file->file.layer != INSTALL_BASE &&
                      !package->source->taken[TEXSIM_FULL].failure &&
                      (level == TEXSIM_FULL || package->found_fault == TWIN_SOUND);
    for (uint32_t i = 0; form->textures && i < form->count; i++) {
        fit_texture *texture = &form->textures[i];
        texture->source = &file->content->textures[i];
        texture->unmodded =
            find_in(package->source->own[level].content, level, texture->source->name);
        describe_drops(texture);
        for (uint32_t drop = 1; may_shrink && drop < TEXTURE_MAX_MIPS; drop++)
            if (texture->sound_drops >> drop & 1 && is_large_enough(fit, texture, level, drop))
                texture->most_drop = (uint8_t)drop;
    }
    return form->textures != NULL;
}

static void pair_textures(fit_package *package)
{
    const fit_form *full = &package->forms[TEXSIM_FULL];
    for (uint32_t i = 0; i < full->count; i++) {
        fit_texture *texture = &full->textures[i];
        texture->partner = fit_find_texture(package, TEXSIM_LOW, texture->source->name);
        if (texture->partner)
            texture->partner->partner = texture;
    }
}

bool fit_list_packages(fitting *fit, texsim_error *error)
{
    const checked_game *game = fit->game;
    fit->packages = arena_new(&fit->memory, game->packages.count, sizeof *fit->packages, error);
    if (!fit->packages)
        return false;
    fit->package_count = game->packages.count;
    for (size_t i = 0; i < game->findings.count; i++) {
        const finding *found = &game->findings.items[i];
        if (found->kind == FINDING_MISSING_TWIN || found->kind == FINDING_STALE_TWIN)
            fit->packages[found->package - game->packages.items].found_fault =
                found->kind == FINDING_MISSING_TWIN ? TWIN_MISSING : TWIN_STALE;
    }
    for (size_t i = 0; i < fit->package_count; i++) {
        fit_package *package = &fit->packages[i];
        package->source = &game->packages.items[i];
        package->worst_place = TEXSIM_NONE;
        if (!list_textures(fit, package, TEXSIM_FULL, error) ||
            !list_textures(fit, package, TEXSIM_LOW, error))
            return false;
        pair_textures(package);
        fit_package_settle(package);
    }
    return true;
}

/* Settling. */

static uint64_t texels_after(const fit_texture *texture, uint32_t drop)
{
    const texsim_texture_form *shape = &texture->source->shape;
    return (uint64_t)pixel_mip_side(shape->width, drop) * pixel_mip_side(shape->height, drop);
}

/* A twin's texture shrinks with its package's, so that it is never the larger. */
static uint32_t drop_in_own_twin(const fit_texture *texture)
{
    const fit_texture *full = texture->partner;
    uint32_t drop = texture->chosen;
    while (full && full->drop > 0 && texels_after(texture, drop) > texels_after(full, full->drop) &&
           fit_next_drop(texture, drop) != drop)
        drop = fit_next_drop(texture, drop);
    return drop;
}

/* At least one mip below the package; then down to the size of the game's own twin, or else to the
 * quarter of each side that most of the game's twins have. */
static uint32_t drop_in_new_twin(const fit_package *package, const fit_texture *full)
{
    const package_texture *own =
        find_in(package->source->own[TEXSIM_LOW].content, TEXSIM_LOW, full->source->name);
    uint32_t drop = fit_next_drop(full, full->drop);
    for (uint32_t next; (next = fit_next_drop(full, drop)) != drop; drop = next)
        if (own ? !covers(fit_shape_after(full, next), own->shape)
                : next > full->drop + (uint32_t)USUAL_TWIN_DROP)
            break;
    return drop;
}

/* Sets the form's size as that of its own file less the drops. Returns the bytes of its pixels. */
static uint64_t settle_form(fit_package *package, texsim_level level)
{
    const package_content *content = package->source->taken[level].content;
    fit_form *form = &package->forms[level];
    uint64_t pixels = 0, dropped = 0;
    for (uint32_t i = 0; i < form->count; i++) {
        fit_texture *texture = &form->textures[i];
        texture->drop =
            (uint8_t)(level == TEXSIM_FULL ? texture->chosen : drop_in_own_twin(texture));
        pixels += texture->bytes[texture->drop];
        dropped += texture->bytes[0] - texture->bytes[texture->drop];
    }
    form->bytes = content ? content->form.bytes - MIN(dropped, content->form.bytes) : 0;
    form->is_written = dropped > 0;
    return pixels;
}

static void settle_new_twin(fit_package *package)
{
    const package_content *content = package->source->taken[TEXSIM_FULL].content;
    const fit_form *full = &package->forms[TEXSIM_FULL];
    uint64_t dropped = 0;
    for (uint32_t i = 0; i < full->count; i++) {
        fit_texture *texture = &full->textures[i];
        texture->twin_drop = (uint8_t)drop_in_new_twin(package, texture);
        dropped += texture->bytes[0] - texture->bytes[texture->twin_drop];
    }
    package->forms[TEXSIM_LOW].is_written = true;
    package->forms[TEXSIM_LOW].bytes = content->form.bytes - MIN(dropped, content->form.bytes) +
                                       (uint64_t)TWIN_ENDING_BYTES * content->name_count;
}

void fit_package_settle(fit_package *package)
{
    const package_file *twin = &package->source->taken[TEXSIM_LOW];
    uint64_t full_pixels = settle_form(package, TEXSIM_FULL);
    uint64_t twin_pixels = settle_form(package, TEXSIM_LOW);
    package->fault = package->found_fault;

    /* A package never comes without its twin, which would then count as stale. */
    if (package->fault == TWIN_SOUND && package->forms[TEXSIM_FULL].is_written && twin->file.path) {
        package->forms[TEXSIM_LOW].is_written = true;
        package->fault = twin->failure               ? TWIN_DAMAGED
                         : twin_pixels > full_pixels ? TWIN_LARGER
                                                     : TWIN_SOUND;
    }
    if (package->fault != TWIN_SOUND)
        settle_new_twin(package);
}
