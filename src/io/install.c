/* A lazily listed tree for each layer, searched without regard to case. */
#include "io/install.h"

#include "base/error.h"
#include "base/text.h"
#include "io/file.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Deeper than any game's folders, and it stops links that lead in a circle. */
#define LIMIT_FOLDER_DEPTH 24
#define LONGEST_NAME 255

typedef struct node {
    const char *name;
    install_file file;
    struct node *children; /* by folded name */
    size_t child_count;
    bool listed;
} node;

struct install {
    node *layers;
    uint32_t layer_count;
    arena memory;
};

static bool add_layer(install *game, const char *directory, texsim_error *error)
{
    file_kind kind = file_examine(directory).kind;
    if (kind != FILE_DIRECTORY)
        return FAIL_IN(
            error, TEXSIM_ERROR_IO, directory, 0, "%s",
            kind == FILE_ABSENT
                ? "there is no such folder"
                : "this is a file; give a folder, and unpack it first if it is an archive");
    node *root = &game->layers[game->layer_count];
    root->file =
        (install_file){arena_text(&game->memory, directory, error), "", game->layer_count++, true};
    return root->file.path != NULL;
}

install *install_open(const char *directory, const char *const *overlays, size_t overlay_count,
                      texsim_error *error)
{
    install *game = array_new(1, sizeof *game, error);
    if (!game)
        return NULL;
    game->layers = arena_new(&game->memory, overlay_count + 1, sizeof *game->layers, error);
    bool ok = game->layers && add_layer(game, directory, error);
    for (size_t i = 0; ok && i < overlay_count; i++)
        ok = add_layer(game, overlays[i], error);
    if (ok)
        return game;
    install_free(game);
    return NULL;
}

void install_free(install *game)
{
    if (game)
        arena_free(&game->memory);
    free(game);
}

uint32_t install_layer_count(const install *game)
{
    return game->layer_count;
}

const char *install_layer_path(const install *game, uint32_t layer)
{
    assert(layer < game->layer_count);
    return game->layers[layer].file.path;
}

/* Of names that differ only in case, the lower-case one comes first, and so is the one found. */
static int compare_nodes(const void *left, const void *right)
{
    const node *a = left, *b = right;
    int order = text_compare_folded(a->name, b->name);
    return order ? order : strcmp(b->name, a->name);
}

static bool make_child(install *game, const node *folder, const directory_entry *entry, node *child,
                       texsim_error *error)
{
    const install_file *parent = &folder->file;
    bool has_slash = text_ends_with_folded(parent->path, "/");
    const char *path = arena_printf(&game->memory, error, "%s%s%s", parent->path,
                                    has_slash ? "" : "/", entry->name);
    if (!path)
        return false;
    child->name = path + strlen(path) - strlen(entry->name);
    const char *relative =
        *parent->relative ? path + (parent->relative - parent->path) : child->name;
    child->file = (install_file){path, relative, parent->layer, entry->is_directory};
    return true;
}

static bool list_children(install *game, node *folder, texsim_error *error)
{
    if (folder->listed || !folder->file.is_directory)
        return true;
    directory_listing listing = {0};
    node *children = NULL;
    if (directory_list(folder->file.path, &listing, error))
        children = arena_new(&game->memory, listing.entries.count, sizeof *children, error);
    bool ok = children != NULL;
    for (size_t i = 0; ok && i < listing.entries.count; i++)
        ok = make_child(game, folder, &listing.entries.items[i], &children[i], error);
    if (ok) {
        array_sort(children, listing.entries.count, sizeof *children, compare_nodes);
        folder->children = children;
        folder->child_count = listing.entries.count;
        folder->listed = true;
    }
    directory_listing_free(&listing);
    return ok;
}

static size_t first_child_named(const node *folder, const char *name)
{
    size_t low = 0, high = folder->child_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (text_compare_folded(folder->children[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Tries each spelling in turn, since a mod copied on Linux can leave both Asset/ and asset/. */
static bool descend(install *game, node *from, const char *relative, node **found,
                    texsim_error *error)
{
    relative += strspn(relative, "/\\");
    size_t length = strcspn(relative, "/\\");
    *found = length == 0 ? from : NULL;
    if (length == 0 || length > LONGEST_NAME)
        return true;
    if (!list_children(game, from, error))
        return false;

    char name[LONGEST_NAME + 1];
    memcpy(name, relative, length);
    name[length] = '\0';
    for (size_t i = first_child_named(from, name);
         !*found && i < from->child_count && text_equal_folded(from->children[i].name, name); i++)
        if (!descend(game, &from->children[i], relative + length, found, error))
            return false;
    return true;
}

bool install_find_in(install *game, uint32_t layer, const char *relative, install_file *found,
                     texsim_error *error)
{
    assert(layer < game->layer_count);
    node *match;
    if (!descend(game, &game->layers[layer], relative, &match, error))
        return false;
    *found = match ? match->file : (install_file){0};
    return true;
}

bool install_find(install *game, const char *relative, install_file *found, texsim_error *error)
{
    *found = (install_file){0};
    for (uint32_t layer = game->layer_count; layer > 0 && !found->path; layer--)
        if (!install_find_in(game, layer - 1, relative, found, error))
            return false;
    return true;
}

/* Appends a folder's entries or, with `deep`, the files at any depth below it. */
static bool collect(install *game, node *folder, bool deep, unsigned depth, install_files *files,
                    texsim_error *error)
{
    if (depth > LIMIT_FOLDER_DEPTH)
        return FAIL_IN(error, TEXSIM_ERROR_LIMIT, folder->file.path, 0,
                       "folders are nested deeper than the limit of %d; is a link circular?",
                       LIMIT_FOLDER_DEPTH);
    bool ok = list_children(game, folder, error);
    for (size_t i = 0; ok && i < folder->child_count; i++) {
        node *child = &folder->children[i];
        ok = deep && child->file.is_directory ? collect(game, child, deep, depth + 1, files, error)
                                              : ARRAY_PUSH(files, child->file, error);
    }
    return ok;
}

static bool collect_in(install *game, uint32_t layer, const char *relative, bool deep,
                       install_files *files, texsim_error *error)
{
    node *folder;
    return descend(game, &game->layers[layer], relative, &folder, error) &&
           (!folder || collect(game, folder, deep, 0, files, error));
}

bool install_walk(install *game, uint32_t layer, const char *folder, install_files *files,
                  texsim_error *error)
{
    return collect_in(game, layer, folder, true, files, error);
}

static int compare_last_layer_first(const void *left, const void *right)
{
    const install_file *a = left, *b = right;
    int order = text_compare_folded(a->relative, b->relative);
    if (order == 0)
        order = (a->layer < b->layer) - (a->layer > b->layer);
    return order ? order : strcmp(b->relative, a->relative);
}

bool install_list(install *game, const char *folder, install_files *entries, texsim_error *error)
{
    size_t first = entries->count;
    for (uint32_t layer = 0; layer < game->layer_count; layer++)
        if (!collect_in(game, layer, folder, false, entries, error))
            return false;
    if (entries->count == first)
        return true;

    install_file *added = &entries->items[first];
    size_t count = entries->count - first, kept = 1;
    array_sort(added, count, sizeof *added, compare_last_layer_first);
    for (size_t i = 1; i < count; i++)
        if (!text_equal_folded(added[i].relative, added[kept - 1].relative))
            added[kept++] = added[i];
    entries->count = first + kept;
    return true;
}
