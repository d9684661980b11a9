/* Inspecting a texture package, or a package and its low twin. */
#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "base/names.h"
#include "base/text.h"
#include "commands/inspect/kinds.h"
#include "games/elden_ring/format/tpf.h"

#include <stdlib.h>

#define LOW_SUFFIX "_l"

typedef struct named_texture {
    const char *name;
    texture_info texture;
} named_texture;

/* Starts zeroed. */
typedef struct contents {
    ARRAY(named_texture) textures;
    arena names;
} contents;

static void contents_free(contents *listed)
{
    free(listed->textures.items);
    arena_free(&listed->names);
}

static bool list_entry(inspection *run, const tpf_entry *entry, contents *listed,
                       texsim_error *error)
{
    buffer name = {0};
    named_texture found = {.texture = entry->texture};
    if (tpf_append_name(entry, &name, error))
        found.name = arena_text_sized(&listed->names, name.data ? (const char *)name.data : "",
                                      name.size, error);
    buffer_free(&name);
    return found.name && ARRAY_PUSH(&listed->textures, found, error) &&
           inspect_add_texture(run, found.name, &found.texture, error);
}

static bool list_package(inspection *run, byte_span tpf, contents *listed, texsim_error *error)
{
    /* The check comes first because its messages say which texture is at fault. */
    tpf_package package;
    if (!tpf_check(tpf, error) || !tpf_open(tpf, &package, error))
        return false;
    for (uint32_t i = 0; i < package.count; i++) {
        tpf_entry entry;
        if (!tpf_next(&package, &entry, error) || !list_entry(run, &entry, listed, error))
            return false;
    }
    return true;
}

bool inspect_add_package(inspection *run, byte_span tpf, texsim_error *error)
{
    contents listed = {0};
    bool ok = list_package(run, tpf, &listed, error);
    contents_free(&listed);
    return ok;
}

static bool has_low_names(const contents *listed)
{
    return listed->textures.count > 0 &&
           text_ends_with_folded(listed->textures.items[0].name, LOW_SUFFIX);
}

static bool index_by_full_name(inspection *run, const contents *low, name_map *twins,
                               texsim_error *error)
{
    for (size_t i = 0; i < low->textures.count; i++) {
        const char *name = low->textures.items[i].name;
        const char *full_name = inspect_stem(run, name, LOW_SUFFIX, error);
        if (!full_name || !name_map_add(twins, name, (uint32_t)i, NULL, error) ||
            !name_map_add(twins, full_name, (uint32_t)i, NULL, error))
            return false;
    }
    return true;
}

static bool compare_packages(inspection *run, const contents *low, const contents *full,
                             texsim_error *error)
{
    name_map twins = {0};
    bool ok = index_by_full_name(run, low, &twins, error), any = false;
    for (size_t i = 0; ok && i < full->textures.count; i++) {
        const named_texture *one = &full->textures.items[i];
        uint32_t twin = name_map_find(&twins, one->name);
        if (twin >= low->textures.count)
            continue;
        any = true;
        ok = inspect_compare(run, one->name, &low->textures.items[twin].texture, &one->texture,
                             error);
    }
    name_map_free(&twins);
    return ok && (any || FAIL(error, TEXSIM_ERROR_USAGE,
                              "the two packages have no texture in common; give a package and its "
                              "twin, whose name ends in " LOW_SUFFIX));
}

static bool recognises(const inspect_file *file)
{
    return tpf_is(file->bytes);
}

static bool describe(inspection *run, const inspect_file *file, texsim_error *error)
{
    const inspect_file *other = inspect_other(run);
    contents first = {0}, second = {0};
    bool ok = list_package(run, file->bytes, &first, error);
    if (ok && other) {
        ok = list_package(run, other->bytes, &second, error) || FAIL_FROM(error, other->path);
        /* A low texture can be the larger, so sizes decide only where the names do not. */
        bool first_is_low = has_low_names(&first) != has_low_names(&second)
                                ? has_low_names(&first)
                                : file->bytes.size < other->bytes.size;
        ok = ok && compare_packages(run, first_is_low ? &first : &second,
                                    first_is_low ? &second : &first, error);
    }
    contents_free(&first);
    contents_free(&second);
    return ok;
}

const inspect_kind inspect_tpf_kind = {
    .name = "tpf", .recognises = recognises, .describe = describe, .compares = true};
