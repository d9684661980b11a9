/* Reading the mods' texture packages, and finding their faults by comparing them with the game's.
 */
#include "games/elden_ring/check/steps.h"

#include "base/text.h"
#include "io/path.h"
#include "report/quantity.h"

#include <stdlib.h>
#include <string.h>

#define BLOCK_SIDE 4
#define SHIPPED_WITHOUT_TWIN "aet240_007"

/* Reading. */

static int compare_packages(const void *left, const void *right)
{
    return strcmp(((const mod_package *)left)->name, ((const mod_package *)right)->name);
}

static bool list_packages(checked_game *game, texsim_error *error)
{
    name_map seen = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < game->whole.mod_files.count; i++) {
        const mod_file *file = &game->whole.mod_files.items[i];
        game_path name = game_package_of(game_stem(file->file.relative).text);
        if (!*name.text || !mod_file_is_in_place(file) ||
            name_map_find(&seen, name.text) != TEXSIM_NONE)
            continue;
        mod_package package = {.name = arena_text(&game->memory, name.text, error)};
        ok = package.name && ARRAY_PUSH(&game->packages, package, error) &&
             name_map_add(&seen, package.name, 0, NULL, error);
    }
    name_map_free(&seen);
    array_sort(game->packages.items, game->packages.count, sizeof(mod_package), compare_packages);
    return ok;
}

/* The first pass queues the file, and the second takes what was read. */
static bool look_up(game_source *source, const char *path, package_file *found, texsim_error *error)
{
    if (!game_file_find(source->game, path, &found->file, error))
        return false;
    if (!found->file.path)
        return true;
    const cached_file *entry = source_request_package(source, &found->file, error);
    if (!entry)
        return false;
    found->failure = entry->failure;
    found->content = entry->failure ? NULL : entry->content;
    return true;
}

static bool look_up_all(checked_game *game, texsim_error *error)
{
    for (size_t i = 0; i < game->packages.count; i++) {
        mod_package *package = &game->packages.items[i];
        for (texsim_level form = TEXSIM_FULL; form <= TEXSIM_LOW; form++) {
            game_path path = game_package_path(package->name, form == TEXSIM_LOW);
            package->is_used = name_map_find(&game->whole.needed_by_path, path.text) != TEXSIM_NONE;
            if (!look_up(&game->modded, path.text, &package->taken[form], error) ||
                !look_up(&game->vanilla, path.text, &package->own[form], error))
                return false;
        }
    }
    return true;
}

bool check_read_packages(checked_game *game, texsim_error *error)
{
    bool ok = list_packages(game, error) && look_up_all(game, error) &&
              file_cache_read(game->cache, &game->relay, error) && look_up_all(game, error);
    for (uint32_t i = 0; ok && i < game->packages.count; i++)
        ok = name_map_add(&game->package_by_name, game->packages.items[i].name, i, NULL, error);
    return ok;
}

const mod_package *checked_game_package(const checked_game *game, const char *name)
{
    uint32_t index = name_map_find(&game->package_by_name, name);
    return index == TEXSIM_NONE ? NULL : &game->packages.items[index];
}

/* Faults of single textures. A file gets one finding of a kind, which names the first. */

typedef struct inspection {
    checked_game *game;
    install_file file;
    const mod_package *package; /* NULL for a member of a split binder */
    texsim_level form;
    const package_content *content, *own; /* the second may be NULL */
} inspection;

static finding finding_of(const inspection *in, finding_kind kind, const char *fix)
{
    return (finding){kind, in->file, in->package, .fix = fix};
}

static bool is_compressed(const texsim_texture_form *shape)
{
    return text_starts_with_folded(shape->format, "BC");
}

static bool has_bad_size(const texsim_texture_form *shape)
{
    return is_compressed(shape) && (shape->width % BLOCK_SIDE || shape->height % BLOCK_SIDE);
}

static bool lacks_mips(const texsim_texture_form *shape)
{
    return shape->mips == 1 && MAX(shape->width, shape->height) > BLOCK_SIDE;
}

static bool is_uncompressed(const texsim_texture_form *shape)
{
    return !is_compressed(shape);
}

static const struct texture_rule {
    finding_kind kind;
    bool (*is_broken_by)(const texsim_texture_form *shape);
    const char *fault, *effect, *fix;
} texture_rules[] = {
    {FINDING_BAD_SIZE, has_bad_size, "has a side that is not a multiple of 4",
     "Some graphics cards refuse it.", "Resize it so that both sides are multiples of 4."},
    {FINDING_NO_MIPS, lacks_mips, "has no mips", "It will shimmer at a distance.",
     "Save it again with mipmaps."},
    {FINDING_UNCOMPRESSED, is_uncompressed, "is not compressed",
     "It takes several times the memory that it needs.",
     "Save it in the format of the game's own texture, or as BC7."},
};

static const char *others_too(checked_game *game, size_t count, texsim_error *error)
{
    return count == 1
               ? ""
               : arena_printf(&game->memory, error, " The same is true of %s more texture%s.",
                              AS_COUNT(count - 1), plural(count - 1));
}

static bool apply_rule(const inspection *in, const struct texture_rule *rule, texsim_error *error)
{
    const package_texture *first = NULL;
    size_t count = 0;
    for (uint32_t i = 0; i < in->content->texture_count; i++) {
        const package_texture *texture = &in->content->textures[i];
        if (!rule->is_broken_by(&texture->shape))
            continue;
        const package_texture *own = package_find_texture(in->own, texture->name);
        if (!(own && rule->is_broken_by(&own->shape)) && count++ == 0)
            first = texture;
    }
    if (!first)
        return true;
    const char *others = others_too(in->game, count, error);
    return others && check_add_finding(in->game, finding_of(in, rule->kind, rule->fix), error,
                                       "%s (%ux%u %s) %s. %s%s", first->name, first->shape.width,
                                       first->shape.height, first->shape.format, rule->fault,
                                       rule->effect, others);
}

static bool apply_rules(const inspection *in, texsim_error *error)
{
    for (size_t i = 0; i < COUNT_OF(texture_rules); i++)
        if (!apply_rule(in, &texture_rules[i], error))
            return false;
    return true;
}

/* Missing textures. */

static bool lists_texture(const package_content *content, const char *name, texsim_level form)
{
    for (uint32_t i = 0; i < content->name_count; i++)
        if (form == TEXSIM_LOW ? texture_stems_match(content->names[i], name)
                               : text_equal_folded(content->names[i], name))
            return true;
    return false;
}

/* The textures that any model of a region names, or any material of the install. */
static bool list_named(checked_game *game, name_map *named, texsim_error *error)
{
    for (size_t r = 0; r < game->region_count; r++) {
        const importer *im = &game->regions[r].modded.import;
        for (size_t i = 0; i < im->slots.count; i++)
            if (!name_map_add(named, im->slots.items[i].texture, 0, NULL, error))
                return false;
    }
    return source_list_material_textures(&game->modded, named, error);
}

/* `named` is filled when it is first needed, since sound mods never need it. */
static bool find_missing_textures(const inspection *in, name_map *named, texsim_error *error)
{
    text_list lacking = {0};
    for (uint32_t i = 0; in->own && i < in->own->name_count; i++) {
        const char *name = in->own->names[i];
        if (lists_texture(in->content, name, in->form))
            continue;
        const char *stem =
            arena_text_sized(&in->game->memory, name, texture_stem_length(name), error);
        if (!stem || (named->count == 0 && !list_named(in->game, named, error)))
            return false;
        if (name_map_find(named, stem) != TEXSIM_NONE)
            text_list_add(&lacking, name);
    }
    finding found = finding_of(in, FINDING_MISSING_TEXTURE,
                               "Copy what is missing from the game's own package into this one.");
    return !*lacking.text ||
           check_add_finding(in->game, found, error, "It lacks %s, which the game's materials use.",
                             lacking.text);
}

static bool find_unmarked_names(const inspection *in, texsim_error *error)
{
    for (uint32_t i = 0; i < in->content->name_count; i++) {
        const char *name = in->content->names[i];
        if (name[texture_stem_length(name)] ||
            (in->own && lists_texture(in->own, name, TEXSIM_FULL)))
            continue;
        finding found = finding_of(in, FINDING_MISSING_TEXTURE,
                                   "End the name of every texture in the twin with _l.");
        return check_add_finding(
            in->game, found, error,
            "The game looks for %s_l in this twin, but the texture is named %s.", name, name);
    }
    return true;
}

/* Faults of the pair. */

static bool check_twin_is_there(const inspection *in, texsim_error *error)
{
    const mod_package *package = in->package;
    const install_file *full = &package->taken[TEXSIM_FULL].file;
    const install_file *twin = &package->taken[TEXSIM_LOW].file;
    const char *fix = "Run `texsim fit`, which makes a twin from this package's smaller mips.";
    if (!twin->path)
        return strcmp(package->name, SHIPPED_WITHOUT_TWIN) == 0 ||
               check_add_finding(in->game, finding_of(in, FINDING_MISSING_TWIN, fix), error,
                                 "There is no %s, the small twin that the game draws from far "
                                 "away. Distant objects may flicker or lose their textures.",
                                 path_name(game_package_path(package->name, true).text));
    if (twin->layer >= full->layer)
        return true;

    /* An earlier mod's twin is stale only if it was made for that mod's own package. */
    bool is_own = twin->layer == INSTALL_BASE;
    install_file beside = {0};
    if (!is_own &&
        !install_find_in(in->game->modded.game, twin->layer, full->relative, &beside, error))
        return false;
    return !(is_own || beside.path) ||
           check_add_finding(in->game, finding_of(in, FINDING_STALE_TWIN, fix), error,
                             "Its _l twin still comes from %s, so the old textures show from far "
                             "away and after each load.",
                             is_own ? "the game" : checked_game_mod_name(in->game, twin->layer));
}

/* Of the textures alone, since a twin's longer names are no fault. */
static uint64_t texture_bytes(const package_content *content)
{
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < content->texture_count; i++)
        bytes += content->textures[i].bytes;
    return bytes;
}

static bool is_twin_larger(const package_file forms[2])
{
    const package_content *full = forms[TEXSIM_FULL].content, *twin = forms[TEXSIM_LOW].content;
    return full && twin && twin->form.bytes > full->form.bytes &&
           texture_bytes(twin) > texture_bytes(full);
}

static bool check_twin_size(const inspection *in, texsim_error *error)
{
    const package_file *taken = in->package->taken;
    finding found = finding_of(in, FINDING_TWIN_LARGER,
                               "Make its textures a quarter as wide and high as the package's.");
    return !is_twin_larger(taken) || is_twin_larger(in->package->own) ||
           check_add_finding(in->game, found, error,
                             "This twin takes %s, and its package only %s. A twin is drawn from "
                             "far away, so it should be the small one.",
                             AS_BYTES(in->content->form.bytes),
                             AS_BYTES(taken[TEXSIM_FULL].content->form.bytes));
}

static bool inspect(checked_game *game, const mod_package *package, texsim_level form,
                    name_map *named, texsim_error *error)
{
    const package_file *taken = &package->taken[form];
    inspection in = {game, taken->file, package, form, taken->content, package->own[form].content};
    if (!taken->file.path || taken->file.layer == INSTALL_BASE)
        return true;
    if (taken->failure)
        return check_add_damaged(game, taken->file, package, taken->failure->message, error);
    return apply_rules(&in, error) && find_missing_textures(&in, named, error) &&
           (form == TEXSIM_FULL ? check_twin_is_there(&in, error)
                                : find_unmarked_names(&in, error) && check_twin_size(&in, error));
}

static const package_content *split_content(const importer *im, const char *name)
{
    for (size_t i = 0; i < im->packages.count; i++) {
        const import_package *package = &im->packages.items[i];
        if (package->is_split && package->entries[TEXSIM_FULL] && strcmp(package->name, name) == 0)
            return package->entries[TEXSIM_FULL]->content;
    }
    return NULL;
}

/* How the game pairs a split binder's members is only assumed, so their twins are not judged. */
static bool inspect_split(checked_game *game, const region *r, texsim_error *error)
{
    const importer *im = &r->modded.import;
    for (size_t i = 0; i < im->packages.count; i++) {
        const import_package *package = &im->packages.items[i];
        if (!package->is_split || package->files[TEXSIM_FULL].layer == INSTALL_BASE)
            continue;
        inspection in = {game, package->files[TEXSIM_FULL],
                         .content = package->entries[TEXSIM_FULL]->content,
                         .own = split_content(&r->vanilla.import, package->name)};
        if (!apply_rules(&in, error))
            return false;
    }
    return true;
}

bool check_packages(checked_game *game, texsim_error *error)
{
    name_map named = {0};
    bool ok = true;
    for (size_t i = 0; i < game->packages.count; i++)
        for (texsim_level form = TEXSIM_FULL; ok && form <= TEXSIM_LOW; form++)
            ok = inspect(game, &game->packages.items[i], form, &named, error);
    name_map_free(&named);
    for (size_t i = 0; ok && i < game->region_count; i++)
        ok = inspect_split(game, &game->regions[i], error);
    return ok;
}
