/* What became of each of a mod's files: the scene uses it, or there is a reason why not. */
#include "games/elden_ring/import/importer.h"

#include "base/monitor.h"
#include "base/number.h"
#include "base/text.h"
#include "io/path.h"
#include "table/csv.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool importer_need(importer *im, const char *path, const cached_file *taken, texsim_error *error)
{
    const char *key = arena_text(&im->memory, path, error);
    needed_file need = {key, taken ? taken->path : NULL, taken ? taken->failure : NULL};
    return key && ARRAY_PUSH(&im->needed, need, error) &&
           name_map_add(&im->needed_by_path, key, (uint32_t)im->needed.count - 1, NULL, error);
}

const char *mod_fate_name(mod_fate fate)
{
    static const char *const names[] = {[MOD_FILE_USED] = "used",
                                        [MOD_FILE_NOT_PACKED] = "not packed",
                                        [MOD_FILE_DAMAGED] = "damaged",
                                        [MOD_FILE_MISNAMED] = "misnamed",
                                        [MOD_FILE_REPLACED] = "replaced by another mod",
                                        [MOD_FILE_NOT_NEEDED] = "not used by these maps"};
    return names[fate];
}

bool mod_file_is_in_place(const mod_file *file)
{
    return file->meant && text_equal_folded(file->file.relative, file->meant);
}

bool mod_file_is_listed(const mod_file *file)
{
    return file->fate != MOD_FILE_USED && (file->holds_textures || file->is_ignored);
}

/* What a file was meant to be. */

bool name_matches_any(const char *name, const char *const *patterns)
{
    while (*patterns && !text_matches(*patterns, name))
        patterns++;
    return *patterns != NULL;
}

/* Packages, loose images, and the texture binders of characters, armour and menus. */
static bool holds_textures(const char *path)
{
    return MATCHES_ANY(path, "*.tpf", "*.tpf*.dcx", "*.dds", "*.tpfbdt", "*.tpfbnd", "*.texbnd.dcx",
                       "*.texbnd", "*.partsbnd.dcx", "*.partsbnd");
}

/* Finds a package's name anywhere in a file's, as in "new aet230_090_l (2).tpf.dcx". */
static game_path package_meant_by(const char *name)
{
    for (const char *start = name; *start; start++) {
        game_path package = game_package_of(start);
        if (!*package.text)
            continue;
        const char *rest = start + strlen(package.text);
        return game_package_path(package.text, MATCHES_ANY(rest, "l*", "_l*", "*_l.*"));
    }
    return (game_path){""};
}

/* The game's path for a file of this name, wherever it is; empty if the import reads no such file.
 */
static game_path path_meant_by(const char *name)
{
    game_path stem;
    snprintf(stem.text, sizeof stem.text, "%.*s", (int)strcspn(name, ". "), name);
    map_id map;
    if (MATCHES_ANY(name, "*.geombnd", "*.geombnd*.dcx", "*.mapbnd", "*.mapbnd*.dcx", "*.flver"))
        return game_model_path(stem.text);
    if (MATCHES_ANY(name, "*.msb", "*.msb*.dcx") && map_id_parse(stem.text, &map))
        return game_layout_path(map);
    if (MATCHES_ANY(name, "*.matbinbnd", "*.matbinbnd*.dcx", "*.wmatbinbnd"))
        return game_material_binder_path(stem.text);
    if (MATCHES_ANY(name, "*.tpf", "*.dcx", "*.dds", "*.png", "*.tga"))
        return package_meant_by(name);
    return (game_path){""};
}

/* WitchyBND and Yabber unpack X.tpf.dcx into the folder X-tpf-dcx. */
static game_path unpacked_from(const char *relative)
{
    for (const char *end; (end = strchr(relative, '/')) != NULL; relative = end + 1) {
        game_path name;
        snprintf(name.text, sizeof name.text, "%.*s", (int)(end - relative), relative);
        for (char *dash = strchr(name.text, '-'); dash; dash = strchr(dash, '-'))
            *dash = '.';
        game_path packed = path_meant_by(name.text);
        if (*packed.text)
            return packed;
    }
    return (game_path){""};
}

typedef struct file_intent {
    game_path path;   /* of the file that it stands for; empty if that is not known */
    const char *form; /* what it is, if it is not packed; or NULL */
} file_intent;

static file_intent intent_of(const char *relative)
{
    file_intent intent = {unpacked_from(relative), "part of an unpacked folder"};
    if (*intent.path.text &&
        MATCHES_ANY(relative, "*.dds", "*.png", "*.tga", "*.flver", "*.matbin"))
        return intent;
    intent = (file_intent){path_meant_by(path_name(relative)), NULL};
    if (split_binder_is_in_place(relative))
        snprintf(intent.path.text, sizeof intent.path.text, "%s", relative);
    else if (MATCHES_ANY(relative, "*.dds", "*.png", "*.tga"))
        intent.form = "a loose image";
    else if (MATCHES_ANY(relative, "*.tpf", "*.msb", "*.flver", "*bnd"))
        intent.form = "a bare file";
    return intent;
}

/* Its fate. */

/* One mod's folder may lie inside another's, so one file can have two paths. */
static bool is_same_file(const char *a, const char *b, bool *same, texsim_error *error)
{
    *same = strcmp(a, b) == 0;
    if (*same || strcmp(path_name(a), path_name(b)) != 0)
        return true;
    char *first = path_resolve(a, error), *second = first ? path_resolve(b, error) : NULL;
    *same = second && strcmp(first, second) == 0;
    bool ok = second || error->code != TEXSIM_ERROR_MEMORY;
    free(first);
    free(second);
    return ok;
}

static bool set_fate(mod_file *file, mod_fate fate, const char *detail)
{
    file->fate = fate;
    file->detail = detail;
    return detail != NULL;
}

static bool judge_unknown(mod_file *file, const file_intent *intent)
{
    if (intent->form)
        return set_fate(file, MOD_FILE_NOT_PACKED, "the game reads only packed .dcx files");
    if (text_matches("*asset/aet/*", file->file.relative))
        return set_fate(file, MOD_FILE_MISNAMED, "a package's name is aetNNN_NNN.tpf.dcx");
    return set_fate(file, MOD_FILE_NOT_NEEDED, "only the textures of maps are counted");
}

static bool judge_taken(importer *im, mod_file *file, const file_intent *intent,
                        const texsim_error *failure, texsim_error *error)
{
    file->is_ignored = failure != NULL;
    if (failure)
        return set_fate(file, MOD_FILE_DAMAGED, arena_text(&im->memory, failure->message, error));
    file->fate = MOD_FILE_USED;
    file->detail = intent->form;
    return true;
}

/* `need` is NULL if the scene does not need what the file stands for. */
static bool judge_passed_over(importer *im, mod_file *file, const file_intent *intent,
                              const needed_file *need, texsim_error *error)
{
    const char *path = intent->path.text;
    install_file packed;
    if (!install_find(im->source->game, path, &packed, error))
        return false;
    bool is_in_place = mod_file_is_in_place(file);
    if (is_in_place && !need)
        return set_fate(file, MOD_FILE_NOT_NEEDED, "other maps may use it");
    if (is_in_place && packed.layer > file->file.layer)
        return set_fate(file, MOD_FILE_REPLACED,
                        arena_printf(&im->memory, error, "%s comes later, and wins",
                                     install_layer_path(im->source->game, packed.layer)));

    mod_fate fate = intent->form ? MOD_FILE_NOT_PACKED : MOD_FILE_MISNAMED;
    if (packed.path && !packed.is_directory && packed.layer >= file->file.layer)
        return set_fate(file, fate,
                        arena_printf(&im->memory, error, "%s is read in its place", packed.path));
    file->is_ignored = need != NULL;
    if (intent->form)
        return set_fate(file, fate,
                        arena_printf(&im->memory, error, "the game does not read %s; pack it as %s",
                                     intent->form, path));
    return set_fate(file, fate, arena_printf(&im->memory, error, "the game looks for %s", path));
}

static bool judge(importer *im, mod_file *file, const file_intent *intent, texsim_error *error)
{
    if (!*intent->path.text)
        return judge_unknown(file, intent);
    file->meant = arena_text(&im->memory, intent->path.text, error);
    if (!file->meant)
        return false;
    uint32_t index = name_map_find(&im->needed_by_path, intent->path.text);
    const needed_file *need = index == TEXSIM_NONE ? NULL : &im->needed.items[index];
    /* Where no layer has a material binder, its unpacked definitions are read one by one. */
    bool is_taken = need && !need->taken && text_ends_with_folded(file->file.path, ".matbin");
    if (need && need->taken && !is_same_file(need->taken, file->file.path, &is_taken, error))
        return false;
    return is_taken ? judge_taken(im, file, intent, need->failure, error)
                    : judge_passed_over(im, file, intent, need, error);
}

/* Warnings. */

static bool starts_with_game_folder(const char *relative)
{
    return MATCHES_ANY(relative, "asset/*", "map/*", "material/*", "chr/*", "parts/*", "menu/*",
                       (GAME_PARAM_FOLDER "/*"), REGULATION_NAME);
}

/* A download often has the mod one folder down, beside its launcher. */
static void warn_if_mod_is_inside(const importer *im, const char *mod, const install_files *files)
{
    const char *inner = NULL;
    for (size_t i = 0; i < files->count; i++) {
        const char *relative = files->items[i].relative, *slash = strchr(relative, '/');
        if (starts_with_game_folder(relative))
            return;
        if (slash && starts_with_game_folder(slash + 1) &&
            (!inner || text_starts_with_folded(relative, "mod/")))
            inner = relative;
    }
    if (!inner)
        return;
    int length = (int)strcspn(inner, "/");
    monitor_warn(
        im->source->monitor,
        "%s has none of the game's folders, but its subfolder %.*s does; give --mod \"%s%s%.*s\"",
        mod, length, inner, mod, text_ends_with_folded(mod, "/") ? "" : "/", length, inner);
}

static void warn_of_fates(const importer *im, uint32_t layer)
{
    const char *mod = install_layer_path(im->source->game, layer);
    size_t textures = 0, used = 0, ignored = 0, unpacked = 0;
    const mod_file *example = NULL;
    for (size_t i = 0; i < im->mod_files.count; i++) {
        const mod_file *file = &im->mod_files.items[i];
        if (file->file.layer != layer)
            continue;
        textures += file->holds_textures;
        used += file->holds_textures && file->fate == MOD_FILE_USED;
        unpacked += file->fate == MOD_FILE_USED && file->detail;
        if (file->is_ignored && ignored++ == 0)
            example = file;
    }
    const texsim_monitor *monitor = im->source->monitor;
    if (example)
        monitor_warn(
            monitor,
            "the scene needs %s of the files of the mod %s and cannot use %s: %s is %s (%s)",
            number_format_count(ignored).text, mod, ignored == 1 ? "it" : "them",
            example->file.relative, mod_fate_name(example->fate), example->detail);
    else if (textures > 0 && used == 0)
        monitor_warn(monitor,
                     "the scene uses none of the texture files of the mod %s, so a replay cannot "
                     "tell whether they fit; " UNUSED_FILE_NAME " has the reasons",
                     mod);
    if (unpacked > 0)
        monitor_warn(
            monitor,
            "the scene counts %s of the files of the mod %s that the game cannot read until "
            "they are packed as .dcx",
            number_format_count(unpacked).text, mod);
}

static bool judge_mod(importer *im, uint32_t layer, texsim_error *error)
{
    install_files files = {0};
    bool ok = install_walk(im->source->game, layer, "", &files, error);
    for (size_t i = 0; ok && i < files.count; i++) {
        mod_file file = {.file = files.items[i],
                         .holds_textures = holds_textures(files.items[i].relative)};
        file_intent intent = intent_of(file.file.relative);
        if (!file.holds_textures && !*intent.path.text)
            continue;
        file.is_unpacked = intent.form != NULL;
        ok = judge(im, &file, &intent, error) && ARRAY_PUSH(&im->mod_files, file, error);
        im->incomplete.ignored_mod_files += file.is_ignored;
    }
    if (ok)
        warn_if_mod_is_inside(im, install_layer_path(im->source->game, layer), &files);
    free(files.items);
    return ok;
}

bool importer_judge_mods(importer *im, texsim_error *error)
{
    for (uint32_t layer = INSTALL_BASE + 1; layer < install_layer_count(im->source->game); layer++)
        if (!judge_mod(im, layer, error))
            return false;
    return true;
}

bool importer_review_mods(importer *im, texsim_error *error)
{
    if (!importer_judge_mods(im, error))
        return false;
    for (uint32_t layer = INSTALL_BASE + 1; layer < install_layer_count(im->source->game); layer++)
        warn_of_fates(im, layer);
    return true;
}

bool importer_put_unused(const importer *im, output_set *set, texsim_error *error)
{
    if (install_layer_count(im->source->game) == 1)
        return output_set_drop(set, UNUSED_FILE_NAME, error);
    buffer rows = {0};
    csv_header(&rows, "mod,file,reason,needed,detail");
    for (size_t i = 0; i < im->mod_files.count; i++) {
        const mod_file *file = &im->mod_files.items[i];
        if (!mod_file_is_listed(file))
            continue;
        csv_text(&rows, install_layer_path(im->source->game, file->file.layer));
        csv_text(&rows, file->file.relative);
        csv_text(&rows, mod_fate_name(file->fate));
        csv_text(&rows, file->is_ignored ? "yes" : "no");
        csv_text(&rows, file->detail);
        csv_end_row(&rows);
    }
    bool ok = buffer_check(&rows, error) &&
              output_set_put(set, UNUSED_FILE_NAME, buffer_span(&rows), error);
    buffer_free(&rows);
    return ok;
}
