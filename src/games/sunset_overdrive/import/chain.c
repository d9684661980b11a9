/* Following the chain from the chosen zones through models and materials to textures. */
#include "games/sunset_overdrive/import/chain.h"

#include "base/error.h"
#include "base/text.h"
#include "io/path.h"

#include <stdlib.h>
#include <string.h>

/* Assumed: the game's own grouping of zones is not known. This leaves out each hex's far stand-ins
 * and the story's overlays, which are never shown together with it. */
static bool is_default_zone(const char *path)
{
    const char *name = path_name(path);
    if (!text_matches("*open_world/hex_*", path) || !text_starts_with_folded(name, "hex_"))
        return false;
    const char *number = name + strlen("hex_"), *rest = number + strspn(number, "0123456789");
    return text_equal_folded(rest, ".zone") || text_equal_folded(rest, "_ground.zone");
}

/* A NULL pattern takes the default zones. */
static bool is_chosen(const char *pattern, const char *path)
{
    if (!pattern)
        return is_default_zone(path);
    return text_matches(pattern, path) || text_matches(pattern, path_name(path));
}

static bool want_chosen_zones(catalogue *c, const char *pattern, texsim_error *error)
{
    const sunset_layout *layout = &c->archives.layout;
    bool any = false;
    for (size_t i = 0; i < layout->entries.count; i++) {
        const sunset_entry *entry = &layout->entries.items[i];
        if (entry->kind != SUNSET_ZONE || !is_chosen(pattern, entry->path))
            continue;
        any = true;
        if (!catalogue_want(c, SUNSET_ZONE, entry->path, NULL, error))
            return false;
    }
    if (any)
        return true;
    if (pattern)
        return FAIL_IN(error, TEXSIM_ERROR_USAGE, c->archives.layout_path, 0,
                       "no zone's path or name matches '%s'; this file lists them", pattern);
    return FAIL_IN(error, TEXSIM_ERROR_INPUT, c->archives.layout_path, 0,
                   "no zone is a hex of the open world (open_world/hex_NNN/hex_NNN.zone); choose "
                   "zones with --zone, or take all with --zone '*'");
}

static bool want_zones(catalogue *c, texsim_error *error)
{
    bool ok = c->options->zone_count > 0 || want_chosen_zones(c, NULL, error);
    for (size_t i = 0; ok && i < c->options->zone_count; i++) {
        const char *given = c->options->zones[i];
        const char *extension = text_ends_with_folded(given, ".zone") ? "" : ".zone";
        char *pattern = text_printf(error, "%s%s", given, extension);
        ok = pattern && want_chosen_zones(c, path_use_slashes(pattern), error);
        free(pattern);
    }
    return ok;
}

static int compare_paths(const void *first, const void *second)
{
    const catalogue_item *const *a = first, *const *b = second;
    return text_compare_folded((*a)->entry->path, (*b)->entry->path);
}

static bool want_models(catalogue *c, const catalogue_item *zone, texsim_error *error)
{
    for (uint32_t i = 0; i < zone->zone.model_count; i++)
        if (!catalogue_want(c, SUNSET_MODEL, zone->zone.models[i], zone->entry->path, error))
            return false;
    return true;
}

static bool want_materials(catalogue *c, const catalogue_item *model, texsim_error *error)
{
    for (uint32_t i = 0; i < model->model.mesh_count; i++)
        if (!catalogue_want(c, SUNSET_MATERIAL, model->model.meshes[i].material, model->entry->path,
                            error))
            return false;
    return true;
}

static bool want_template(catalogue *c, const catalogue_item *material, texsim_error *error)
{
    const char *path = material->material.template_path;
    return !path || catalogue_want(c, SUNSET_TEMPLATE, path, material->entry->path, error);
}

static bool want_textures(catalogue *c, const catalogue_item *material, texsim_error *error)
{
    sunset_texture_set textures;
    catalogue_textures(c, material, &textures);
    for (uint32_t i = 0; i < textures.count; i++)
        if (!catalogue_want(c, SUNSET_TEXTURE, textures.paths[i], material->entry->path, error))
            return false;
    return true;
}

static bool want_hd_stream(catalogue *c, const catalogue_item *texture, texsim_error *error)
{
    return texture->texture.hd_length == 0 ||
           catalogue_want(c, SUNSET_HD_STREAM, texture->entry->path, texture->needed_by, error);
}

static const struct {
    sunset_kind from, to;
    bool (*want)(catalogue *c, const catalogue_item *item, texsim_error *error);
} links[] = {
    {SUNSET_ZONE, SUNSET_MODEL, want_models},
    {SUNSET_MODEL, SUNSET_MATERIAL, want_materials},
    {SUNSET_MATERIAL, SUNSET_TEMPLATE, want_template},
    {SUNSET_MATERIAL, SUNSET_TEXTURE, want_textures},
    {SUNSET_TEXTURE, SUNSET_HD_STREAM, want_hd_stream},
};

bool chain_follow(catalogue *c, texsim_error *error)
{
    if (!want_zones(c, error))
        return false;
    array_sort(c->wanted[SUNSET_ZONE].items, c->wanted[SUNSET_ZONE].count, sizeof(catalogue_item *),
               compare_paths);
    if (!catalogue_read(c, SUNSET_ZONE, error))
        return false;
    for (size_t link = 0; link < COUNT_OF(links); link++) {
        for (size_t i = 0; i < c->wanted[links[link].from].count; i++)
            if (!links[link].want(c, c->wanted[links[link].from].items[i], error))
                return false;
        if (!catalogue_read(c, links[link].to, error))
            return false;
    }
    return true;
}
