/* Textures in split binders, where map ports keep theirs: one package for each texture.
 *
 * All of this is assumed, from Sekiro's layout: that a map looks in the binders of its area for a
 * texture that no aet package has, and that the member TEXTURE_l is the twin of TEXTURE. */
#include "games/elden_ring/import/importer.h"

#include "base/error.h"
#include "base/text.h"
#include "games/elden_ring/format/binder.h"
#include "io/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define INDEX_ENDING ".tpfbhd"
#define DATA_ENDING ".tpfbdt"

static const missing_kind unreadable_binder = {
    "unreadable split binder", "unreadable split binders", "its textures are not counted"};

typedef struct split_binder {
    install_file index, data;
    const cached_file *entry; /* of the index */
    bool is_used;
} split_binder;

typedef struct split_member {
    uint32_t binder;
    const binder_member *member;
    const cached_file *entry; /* NULL unless the scene uses it */
} split_member;

typedef struct split_textures {
    ARRAY(split_binder) binders;
    ARRAY(split_member) members;
    name_map by_texture;
} split_textures;

bool split_binder_is_in_place(const char *relative)
{
    const char *name = path_name(relative);
    size_t folder = (size_t)(name - relative);
    return (text_ends_with_folded(name, INDEX_ENDING) ||
            text_ends_with_folded(name, DATA_ENDING)) &&
           ((folder == strlen("map/m60/") && text_matches("map/m?\?/*", relative)) ||
            (folder == strlen("map/m60/common/") && text_matches("map/m?\?/common/*", relative)));
}

/* Reading, on the pool. */

static bool read_index(game_reader *r, const char *path, void *content, texsim_error *error)
{
    binder *archive = content;
    byte_span bytes;
    if (!game_file_read(r, path, &bytes, error) || !binder_parse(bytes, archive, error))
        return false;
    REQUIRE(archive->split, error, 0, "not the index of a split binder, which starts with BHF4");
    return true;
}

static void free_index(void *content)
{
    binder_free(content);
}

static const cached_kind index_kind = {"reading split binders", sizeof(binder), read_index,
                                       free_index};

/* The cache knows a member by the data file's path and its own name. */
typedef struct member_content {
    package_content package; /* first, so that it reads as any other package */
    const char *data_path;   /* these are set when it is requested */
    uint64_t offset, size;
} member_content;

static bool read_member(game_reader *r, const char *path, void *out, texsim_error *error)
{
    member_content *content = out;
    game_file file;
    bool ok =
        game_file_open_part(&file, r, content->data_path, content->offset, content->size, error) &&
        package_read(&file, &content->package, error);
    if (!ok)
        error_add_context(error, "member %s", path_name(path));
    content->package.form.offset = content->offset;
    content->package.form.length = content->size;
    return ok;
}

static const cached_kind member_kind = {
    .task = "measuring packages", .content_size = sizeof(member_content), .read = read_member};

/* The binders of the scene's areas. */

static bool add_binder(importer *im, install_file index, texsim_error *error)
{
    split_binder found = {.index = index};
    int stem = (int)(strlen(index.relative) - strlen(INDEX_ENDING));
    const char *data = arena_printf(&im->memory, error, "%.*s" DATA_ENDING, stem, index.relative);
    found.entry = file_cache_request(im->source->cache, &index_kind, index.path, error);
    return data && found.entry && install_find(im->source->game, data, &found.data, error) &&
           ARRAY_PUSH(&im->split->binders, found, error);
}

static bool list_binders(importer *im, unsigned area, const char *subfolder, texsim_error *error)
{
    game_path folder;
    snprintf(folder.text, sizeof folder.text, "map/m%02u%s", area, subfolder);
    install_files files = {0};
    bool ok = install_list(im->source->game, folder.text, &files, error);
    for (size_t i = 0; ok && i < files.count; i++)
        if (!files.items[i].is_directory &&
            text_ends_with_folded(files.items[i].path, INDEX_ENDING))
            ok = add_binder(im, files.items[i], error);
    free(files.items);
    return ok;
}

static bool leave_out(importer *im, const split_binder *b, texsim_error *error)
{
    cached_file broken = *b->entry;
    if (!broken.failure) {
        texsim_error *failure = arena_new(&im->memory, 1, sizeof *failure, error);
        if (!failure)
            return false;
        error_set_in(failure, TEXSIM_ERROR_INPUT, b->index.path, 0,
                     "there is no " DATA_ENDING " file beside it");
        broken.failure = failure;
    }
    /* A mod's damaged file is counted when the mods are reviewed. */
    im->incomplete.unmeasured_forms += b->index.layer == INSTALL_BASE;
    return importer_need(im, b->index.relative, &broken, error) &&
           missing_add_damaged(&im->missing, &unreadable_binder, path_name(b->index.path), NULL,
                               broken.failure, error);
}

/* Of members with one name, the first counts. */
static bool index_members(importer *im, uint32_t index, texsim_error *error)
{
    split_textures *split = im->split;
    const split_binder *b = &split->binders.items[index];
    if (b->entry->failure || !b->data.path)
        return leave_out(im, b, error);
    const binder *archive = b->entry->content;
    for (uint32_t i = 0; i < archive->member_count; i++) {
        split_member found = {.binder = index, .member = &archive->members[i]};
        game_path stem = game_stem(found.member->name);
        if (text_ends_with_folded(found.member->name, ".tpf.dcx"))
            stem = game_stem(stem.text);
        else if (!text_ends_with_folded(found.member->name, ".tpf"))
            continue;
        const char *texture = arena_text(&im->memory, stem.text, error);
        if (!texture || !ARRAY_PUSH(&split->members, found, error) ||
            !name_map_add(&split->by_texture, texture, (uint32_t)split->members.count - 1, NULL,
                          error))
            return false;
    }
    return true;
}

bool importer_open_split_binders(importer *im, texsim_error *error)
{
    im->split = arena_new(&im->memory, 1, sizeof *im->split, error);
    bool ok = im->split != NULL;
    for (size_t i = 0; ok && i < im->maps.count; i++) {
        unsigned area = im->maps.items[i].id.area;
        if (i == 0 || area != im->maps.items[i - 1].id.area)
            ok = list_binders(im, area, "/common", error) && list_binders(im, area, "", error);
    }
    ok = ok && file_cache_read(im->source->cache, im->source->monitor, error);
    for (uint32_t i = 0; ok && i < im->split->binders.count; i++)
        ok = index_members(im, i, error);
    return ok;
}

void split_textures_free(split_textures *split)
{
    if (!split)
        return;
    free(split->binders.items);
    free(split->members.items);
    name_map_free(&split->by_texture);
}

/* The scene's textures. */

bool importer_texture_is_split(importer *im, const char *texture, bool *is_split,
                               texsim_error *error)
{
    game_path package = game_package_of(texture);
    install_file file = {0};
    *is_split = name_map_find(&im->split->by_texture, texture) != TEXSIM_NONE;
    if (*is_split && *package.text &&
        !game_file_find(im->source->game, game_package_path(package.text, false).text, &file,
                        error))
        return false;
    if (!file.path)
        return true;
    const cached_file *entry = source_request_package(im->source, &file, error);
    if (!entry || !file_cache_read(im->source->cache, im->source->monitor, error))
        return false;
    const package_content *content = entry->content;
    *is_split = !entry->failure;
    for (uint32_t i = 0; i < content->texture_count; i++)
        *is_split &= !text_equal_folded(content->textures[i].name, texture);
    return true;
}

static bool request_member(importer *im, split_member *found, texsim_error *error)
{
    split_binder *b = &im->split->binders.items[found->binder];
    const char *path =
        arena_printf(&im->memory, error, "%s/%s", b->data.path, path_name(found->member->name));
    found->entry = path ? file_cache_request(im->source->cache, &member_kind, path, error) : NULL;
    if (!found->entry)
        return false;
    member_content *content = found->entry->content;
    content->data_path = b->data.path;
    content->offset = found->member->offset;
    content->size = found->member->stored_size;
    b->is_used = true;
    return true;
}

bool importer_request_split(importer *im, import_package *package, texsim_error *error)
{
    for (texsim_level form = TEXSIM_FULL; form <= TEXSIM_LOW; form++) {
        const char *name =
            arena_printf(&im->memory, error, "%s%s", package->name, form == TEXSIM_LOW ? "_l" : "");
        if (!name)
            return false;
        uint32_t index = name_map_find(&im->split->by_texture, name);
        if (index == TEXSIM_NONE)
            continue;
        split_member *found = &im->split->members.items[index];
        if (!request_member(im, found, error))
            return false;
        package->files[form] = im->split->binders.items[found->binder].data;
        package->entries[form] = found->entry;
    }
    im->split_texture_count++;
    return true;
}

bool importer_need_split_binders(importer *im, texsim_error *error)
{
    const split_textures *split = im->split;
    for (uint32_t i = 0; i < split->binders.count; i++) {
        const split_binder *b = &split->binders.items[i];
        if (!b->is_used)
            continue;
        cached_file data = {.path = b->data.path};
        for (size_t m = 0; !data.failure && m < split->members.count; m++)
            if (split->members.items[m].binder == i && split->members.items[m].entry)
                data.failure = split->members.items[m].entry->failure;
        if (!importer_need(im, b->index.relative, b->entry, error) ||
            !importer_need(im, b->data.relative, &data, error))
            return false;
    }
    return true;
}
