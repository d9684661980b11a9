/* From the Windows paths in a mod loader's file to folders on this machine. */
#include "games/elden_ring/import/mod_profile.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/monitor.h"
#include "base/text.h"
#include "games/elden_ring/format/loader_file.h"
#include "io/file.h"
#include "io/path.h"

#include <stdlib.h>
#include <string.h>

#define LIMIT_PROFILE_BYTES (1 * MIB)

#ifdef _WIN32
#define DRIVES NULL
#else
#define DRIVES "/mnt" /* where WSL puts them */
#endif

typedef struct profile_store {
    texsim_mod_profile profile; /* first, so that the two pointers convert */
    arena memory;
} profile_store;

typedef struct locator {
    const char *path;
    const char *start; /* of relative paths, up to its closing separator; "" for here */
    const char *drives;
    const texsim_monitor *monitor;
    arena *memory;
} locator;

/* The loaders run on Windows or under Wine, where letter case does not count. Respells the last
 * part of `path`, which starts at `name`, as its folder has it. */
static bool respell(char *path, char *name, texsim_error *error)
{
    if (file_examine(path).kind != FILE_ABSENT)
        return true;
    char *parent = path_parent(path, error);
    directory_listing listing = {0};
    bool ok =
        parent && (directory_list(parent, &listing, error) || error->code != TEXSIM_ERROR_MEMORY);
    for (size_t i = 0; i < listing.entries.count; i++)
        if (text_equal_folded(listing.entries.items[i].name, name))
            memcpy(name, listing.entries.items[i].name, strlen(name) + 1);
    directory_listing_free(&listing);
    free(parent);
    return ok;
}

static bool respell_parts(char *path, char *name, texsim_error *error)
{
    for (char *end; (end = strchr(name, '/')) != NULL; name = end + 1) {
        *end = '\0';
        bool ok = end == name || respell(path, name, error);
        *end = '/';
        if (!ok)
            return false;
    }
    return respell(path, name, error);
}

static const char *locate(const locator *l, const char *written, texsim_error *error)
{
    while (written[0] == '.' && (written[1] == '/' || written[1] == '\\' || !written[1]))
        written += 1 + strspn(written + 1, "/\\");
    const char *start = path_is_absolute(written) ? "" : l->start;
    if (l->drives && path_is_absolute(written) && written[1] == ':') {
        start = arena_printf(l->memory, error, "%s/%c", l->drives, text_fold(written[0]));
        written += strlen("C:");
    }
    char *path =
        start ? arena_printf(l->memory, error, "%s%s", *start || *written ? start : ".", written)
              : NULL;
    if (!path)
        return NULL;
    char *own = path_use_slashes(path + strlen(start));
    for (size_t end = strlen(path); end > 1 && path[end - 1] == '/' && path[end - 2] != ':';)
        path[--end] = '\0';
    return !*own || respell_parts(path, own, error) ? path : NULL;
}

static bool locate_all(const locator *l, loader_file *file, texsim_error *error)
{
    for (size_t i = 0; i < file->mods.count; i++) {
        loader_mod *mod = &file->mods.items[i];
        mod->folder = locate(l, mod->folder, error);
        if (!mod->folder)
            return false;
        mod->is_absent = file_examine(mod->folder).kind != FILE_DIRECTORY;
        if (mod->is_absent && mod->is_enabled)
            monitor_warn(l->monitor, "%s: there is no folder %s, so that mod is left out", l->path,
                         mod->folder);
    }
    return true;
}

/* Of a folder that is listed twice, only the stronger place matters. */
static bool is_listed_later(const loader_file *file, size_t index)
{
    const loader_mod *mods = file->mods.items;
    for (size_t i = index + 1; i < file->mods.count; i++)
        if (mods[i].is_enabled && strcmp(mods[i].folder, mods[index].folder) == 0)
            return true;
    return false;
}

static bool take_folders(const locator *l, const loader_file *file, texsim_mod_profile *profile,
                         texsim_error *error)
{
    const char **folders = arena_new(l->memory, file->mods.count, sizeof *folders, error);
    if (!folders)
        return false;
    *profile = (texsim_mod_profile){.loader = file->loader, .folders = folders};
    for (size_t i = 0; i < file->mods.count; i++)
        if (file->mods.items[i].is_enabled && !is_listed_later(file, i))
            folders[profile->folder_count++] = file->mods.items[i].folder;

    if (file->is_for_nightreign)
        monitor_warn(l->monitor, "%s is a profile for Nightreign, and not for Elden Ring", l->path);
    if (profile->folder_count == 0)
        monitor_warn(l->monitor, "%s loads no mod folder%s", l->path,
                     file->is_switched_off ? ": [extension.mod_loader] lacks enabled = true" : "");
    return true;
}

texsim_mod_profile *mod_profile_load(const char *path, const char *drives,
                                     const texsim_monitor *monitor, texsim_error *error)
{
    profile_store *store = array_new(1, sizeof *store, error);
    if (!store)
        return NULL;
    const char *start =
        arena_text_sized(&store->memory, path, (size_t)(path_name(path) - path), error);
    locator l = {path, start, drives, monitor, &store->memory};
    buffer text = {0};
    loader_file file = {0};
    bool ok = start && file_read(path, LIMIT_PROFILE_BYTES, &text, error) &&
              loader_file_parse(buffer_span(&text), &file, error) && locate_all(&l, &file, error) &&
              loader_file_sort(&file, error) && take_folders(&l, &file, &store->profile, error);
    loader_file_free(&file);
    buffer_free(&text);
    if (ok)
        return &store->profile;
    error_name_file(error, path);
    texsim_mod_profile_free(&store->profile);
    return NULL;
}

texsim_mod_profile *texsim_mod_profile_load(const char *path, const texsim_monitor *monitor,
                                            texsim_error *error)
{
    if (path)
        return mod_profile_load(path, DRIVES, monitor, error);
    texsim_fail(error, TEXSIM_ERROR_USAGE, "a profile needs a path");
    return NULL;
}

void texsim_mod_profile_free(texsim_mod_profile *profile)
{
    profile_store *store = (profile_store *)profile;
    if (store)
        arena_free(&store->memory);
    free(store);
}
