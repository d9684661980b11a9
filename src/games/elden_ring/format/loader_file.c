/* Reading a mod loader's list of mods, and sorting it as the loader does. */
#include "games/elden_ring/format/loader_file.h"

#include "base/error.h"
#include "base/text.h"
#include "io/toml.h"

#include <stdlib.h>
#include <string.h>

#define REFUSE(error, ...) FAIL(error, TEXSIM_ERROR_INPUT, __VA_ARGS__)

/* These leave the value alone if the key is absent. */

static bool get_text(const json_t *table, const char *key, const char **text, texsim_error *error)
{
    const json_t *value = json_object_get(table, key);
    if (json_is_string(value))
        *text = json_string_value(value);
    return !value || json_is_string(value) || REFUSE(error, "%s must be text in quotes", key);
}

static bool get_flag(const json_t *table, const char *key, bool *flag, texsim_error *error)
{
    const json_t *value = json_object_get(table, key);
    if (json_is_boolean(value))
        *flag = json_is_true(value);
    return !value || json_is_boolean(value) ||
           REFUSE(error, "%s must be true or false, without quotes", key);
}

static bool get_tables(const json_t *table, const char *key, const json_t **list,
                       texsim_error *error)
{
    const json_t *value = json_object_get(table, key);
    bool ok = !value || json_is_array(value);
    for (size_t i = 0; ok && i < json_array_size(value); i++)
        ok = json_is_object(json_array_get(value, i));
    if (value)
        *list = value;
    return ok ||
           REFUSE(error, "%s must be a list of tables: [[%s]], or %s = [{ ... }]", key, key, key);
}

static bool add_mod(loader_file *file, loader_mod mod, texsim_error *error)
{
    if (file->mods.count == LIMIT_LOADER_MODS)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "there are more mods than the limit of %d",
                    LIMIT_LOADER_MODS);
    for (const char *c = mod.folder; *c; c++)
        if ((unsigned char)*c < ' ')
            return REFUSE(error,
                          "the path \"%s\" has an escape such as \\n or \\t in it; write \\\\ or / "
                          "between folders",
                          mod.folder);
    mod.is_enabled = true;
    return get_flag(mod.entry, "enabled", &mod.is_enabled, error) &&
           ARRAY_PUSH(&file->mods, mod, error);
}

/* Its first mod wins, so the list is read backwards. */
static bool read_mod_engine(loader_file *file, const json_t *table, texsim_error *error)
{
    const json_t *mods = NULL;
    bool is_on = false;
    file->loader = "ModEngine2";
    if (!get_flag(table, "enabled", &is_on, error) || !get_tables(table, "mods", &mods, error))
        return false;
    file->is_switched_off = !is_on;
    for (size_t i = json_array_size(mods); is_on && i > 0; i--) {
        loader_mod mod = {.entry = json_array_get(mods, i - 1)};
        if (!get_text(mod.entry, "path", &mod.folder, error) ||
            (mod.folder && !add_mod(file, mod, error))) {
            error_add_context(error, "mod %zu", i);
            return false;
        }
    }
    return true;
}

static bool is_any_of(const char *text, const char *a, const char *b, const char *c)
{
    return text_equal_folded(text, a) || text_equal_folded(text, b) || text_equal_folded(text, c);
}

static bool read_games(loader_file *file, texsim_error *error)
{
    const json_t *supports = NULL;
    const char *game = NULL;
    if (!get_tables(file->root, "supports", &supports, error))
        return false;
    for (size_t i = 0; i < json_array_size(supports); i++) {
        if (!get_text(json_array_get(supports, i), "game", &game, error))
            return false;
        if (game && is_any_of(game, "eldenring", "er", "elden-ring")) {
            file->is_for_nightreign = false;
            return true;
        }
        file->is_for_nightreign |= game && is_any_of(game, "nightreign", "nr", "nightrein");
    }
    return !game || file->is_for_nightreign ||
           FAIL(error, TEXSIM_ERROR_UNSUPPORTED, "this profile is for %s, and not for Elden Ring",
                game);
}

static bool read_package(loader_file *file, const json_t *entry, texsim_error *error)
{
    loader_mod mod = {.entry = entry};
    return get_text(entry, "id", &mod.id, error) && get_text(entry, "source", &mod.folder, error) &&
           get_text(entry, "path", &mod.folder, error) &&
           (mod.folder || REFUSE(error, "it has no path; me3 needs the folder of each package")) &&
           (!json_object_get(entry, "source") || !json_object_get(entry, "path") ||
            REFUSE(error, "it has both path and source; keep one")) &&
           add_mod(file, mod, error);
}

static bool read_me3(loader_file *file, const char *version, texsim_error *error)
{
    const json_t *packages = NULL;
    file->loader = "me3";
    if (strcmp(version, "v1") != 0)
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                    "profileVersion is \"%s\", and only v1 is read; give the folders with --mod",
                    version);
    if (json_object_get(file->root, "package") && json_object_get(file->root, "packages"))
        return REFUSE(error, "there are both [[package]] and [[packages]]; use one spelling");
    if (!read_games(file, error) || !get_tables(file->root, "package", &packages, error) ||
        !get_tables(file->root, "packages", &packages, error))
        return false;
    for (size_t i = 0; i < json_array_size(packages); i++) {
        if (!read_package(file, json_array_get(packages, i), error)) {
            error_add_context(error, "package %zu", i + 1);
            return false;
        }
    }
    return true;
}

bool loader_file_parse(byte_span text, loader_file *file, texsim_error *error)
{
    size_t mark = text_mark_size(text);
    bool is_json = text.size > mark && text.data[mark] == '{';
    file->root = is_json ? json_parse(text, error) : toml_parse(text, error);
    const char *version = NULL;
    if (!file->root || !get_text(file->root, "profileVersion", &version, error))
        return false;
    if (version)
        return read_me3(file, version, error);
    const json_t *table = json_object_get(json_object_get(file->root, "extension"), "mod_loader");
    if (json_is_object(table))
        return read_mod_engine(file, table, error);
    return REFUSE(error, "this is not a mod loader's profile: ModEngine2's has the table "
                         "[extension.mod_loader], and me3's starts with profileVersion = \"v1\"");
}

void loader_file_free(loader_file *file)
{
    free(file->mods.items);
    json_decref(file->root);
    *file = (loader_file){0};
}

/* me3's order. Packages that are linked move as one run, to the place of the first of them. */

typedef struct sorter {
    const loader_mod *mods;
    size_t count;
    bool *precedes; /* [a * count + b]: a must load before b */
    struct sort_node {
        size_t run;     /* the first mod that it is linked with, at any remove */
        size_t waiting; /* for how many mods */
        bool is_placed;
    } * nodes;
} sorter;

static void link_mods(sorter *s, size_t earlier, size_t later)
{
    if (s->precedes[earlier * s->count + later])
        return;
    s->precedes[earlier * s->count + later] = true;
    s->nodes[later].waiting++;
    size_t kept = MIN(s->nodes[earlier].run, s->nodes[later].run);
    size_t joined = MAX(s->nodes[earlier].run, s->nodes[later].run);
    for (size_t i = 0; kept != joined && i < s->count; i++)
        if (s->nodes[i].run == joined)
            s->nodes[i].run = kept;
}

static bool read_links(sorter *s, size_t own, bool is_after, texsim_error *error)
{
    const char *key = is_after ? "load_after" : "load_before";
    const json_t *links = NULL;
    if (!get_tables(s->mods[own].entry, key, &links, error))
        return false;
    for (size_t i = 0; i < json_array_size(links); i++) {
        const char *id = "";
        bool is_optional = false, is_found = false;
        if (!get_text(json_array_get(links, i), "id", &id, error) ||
            !get_flag(json_array_get(links, i), "optional", &is_optional, error))
            return false;
        for (size_t other = 0; other < s->count; other++) {
            if (!s->mods[other].id || strcmp(s->mods[other].id, id) != 0)
                continue;
            is_found = true;
            link_mods(s, is_after ? other : own, is_after ? own : other);
        }
        if (!is_found && !is_optional)
            return REFUSE(error,
                          "the %s of %s names \"%s\", and no package whose folder exists has that "
                          "id; me3 refuses that unless the link is optional",
                          key, s->mods[own].folder, id);
    }
    return true;
}

static bool place_next(sorter *s, loader_mod *placed, texsim_error *error)
{
    size_t next = SIZE_MAX;
    text_list stuck = {0};
    for (size_t i = 0; i < s->count; i++)
        if (!s->nodes[i].is_placed && s->nodes[i].waiting == 0 &&
            (next == SIZE_MAX || s->nodes[i].run < s->nodes[next].run))
            next = i;
    if (next == SIZE_MAX) {
        for (size_t i = 0; i < s->count; i++)
            if (!s->nodes[i].is_placed)
                text_list_add(&stuck, s->mods[i].id ? s->mods[i].id : s->mods[i].folder);
        return REFUSE(error, "load_after and load_before form a loop among %s", stuck.text);
    }
    s->nodes[next].is_placed = true;
    for (size_t i = 0; i < s->count; i++)
        s->nodes[i].waiting -= s->precedes[next * s->count + i];
    *placed = s->mods[next];
    return true;
}

bool loader_file_sort(loader_file *file, texsim_error *error)
{
    loader_mod *present = array_new(file->mods.count, sizeof *present, error);
    sorter s = {.mods = present};
    for (size_t i = 0; present && i < file->mods.count; i++)
        if (!file->mods.items[i].is_absent)
            present[s.count++] = file->mods.items[i];
    s.precedes = array_new(s.count * s.count, sizeof *s.precedes, error);
    s.nodes = array_new(s.count, sizeof *s.nodes, error);
    bool ok = present && s.precedes && s.nodes, has_links = strcmp(file->loader, "me3") == 0;
    for (size_t i = 0; ok && i < s.count; i++)
        s.nodes[i].run = i;
    for (size_t i = 0; ok && has_links && i < s.count; i++)
        ok = read_links(&s, i, true, error) && read_links(&s, i, false, error);
    for (size_t i = 0; ok && i < s.count; i++)
        ok = place_next(&s, &file->mods.items[i], error);
    file->mods.count = ok ? s.count : 0;
    free(s.nodes);
    free(s.precedes);
    free(present);
    return ok;
}
