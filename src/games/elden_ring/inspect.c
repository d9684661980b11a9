/* Inspecting Elden Ring's files: texture packages, binders, and the DCX wrapper round either. */
#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "base/monitor.h"
#include "base/names.h"
#include "base/text.h"
#include "commands/inspect/kind.h"
#include "games/elden_ring/format/binder.h"
#include "games/elden_ring/format/dcx.h"
#include "games/elden_ring/format/tpf.h"
#include "games/elden_ring/game.h"
#include "games/elden_ring/inspect_params.h"
#include "io/file.h"
#include "io/path.h"
#include "texture/dds.h"

#include <stdlib.h>
#include <string.h>

/* A texture package, or a package and its low twin. */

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

static bool add_package(inspection *run, byte_span tpf, texsim_error *error)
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

static bool recognises_package(const inspect_file *file)
{
    return tpf_is(file->bytes);
}

static bool describe_package(inspection *run, const inspect_file *file, texsim_error *error)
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

/* A binder: its members, and the textures in them if pictures are wanted. */

static bool is_split_data(byte_span bytes)
{
    return span_starts_with(bytes, "BDF4", 4);
}

static bool recognises_binder(const inspect_file *file)
{
    return binder_recognise(file->bytes) || is_split_data(file->bytes);
}

/* NAME.tpfbhd and NAME.tpfbdt lie side by side. `*found` is false if the other is not there. */
static bool read_other_half(const inspection *run, const char *path, bool wants_data, buffer *out,
                            bool *found, texsim_error *error)
{
    *found = false;
    if (!text_ends_with_folded(path, wants_data ? "bhd" : "bdt"))
        return true;
    int stem = (int)strlen(path) - 2;
    bool capitals = path[stem] != text_fold(path[stem]);
    char *other = text_printf(error, "%.*s%s", stem, path,
                              wants_data ? (capitals ? "DT" : "dt") : (capitals ? "HD" : "hd"));
    *found = other && file_examine(other).kind == FILE_REGULAR;
    bool ok = other && (!*found || inspect_read_companion(run, other, out, error));
    free(other);
    return ok;
}

static bool list_members(inspection *run, const binder *archive, texsim_error *error)
{
    json_t *facts = json_pack("{s:b, s:o, s:[]}", "split", archive->split, "label",
                              json_user_text(archive->label), "members");
    bool ok = inspect_add_facts(run, facts, error);
    for (uint32_t i = 0; ok && i < archive->member_count; i++) {
        const binder_member *member = &archive->members[i];
        json_t *row = json_pack("{s:i, s:o, s:o, s:o, s:o}", "id", member->id, "offset",
                                json_quantity((double)member->offset), "stored_bytes",
                                json_quantity((double)member->stored_size), "bytes",
                                json_quantity((double)member->raw_size), "name",
                                json_user_text(member->name));
        ok = inspect_add_row(run, "members", row, error);
    }
    return ok;
}

static bool open_member(inspection *run, const binder_member *member, byte_span data,
                        buffer *scratch, texsim_error *error)
{
    inspect_file content = {.name = path_name(member->name)};
    if (!binder_open_member(member, data, scratch, &content.bytes, error))
        return false;
    texture_info texture;
    bool ok = tpf_is(content.bytes)
                  ? add_package(run, content.bytes, error)
                  : !dds_is(content.bytes) || inspect_add_dds(run, &content, &texture, error);
    if (!ok)
        error_add_context(error, "%s", content.name);
    return ok;
}

static bool open_members(inspection *run, const binder *archive, byte_span data,
                         texsim_error *error)
{
    buffer scratch = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < archive->member_count; i++)
        ok = monitor_progress(inspect_monitor(run), "opening members", i, archive->member_count,
                              error) &&
             open_member(run, &archive->members[i], data, &scratch, error);
    buffer_free(&scratch);
    return ok;
}

static bool describe_with(inspection *run, const inspect_file *file, binder *archive,
                          buffer *other_half, texsim_error *error)
{
    byte_span index = file->bytes, data = file->bytes;
    bool found = true;
    if (is_split_data(file->bytes)) {
        if (!read_other_half(run, file->path, false, other_half, &found, error))
            return false;
        if (!found)
            return FAIL(error, TEXSIM_ERROR_INPUT,
                        "this is the data of a split binder; put its index, whose name ends in "
                        "bhd, beside it");
        index = buffer_span(other_half);
    }
    if (!binder_parse(index, archive, error) || !list_members(run, archive, error))
        return false;
    if (archive->split && !is_split_data(file->bytes)) {
        if (!read_other_half(run, file->path, true, other_half, &found, error))
            return false;
        data = buffer_span(other_half);
    }
    if (!found) {
        monitor_warn(inspect_monitor(run),
                     "%s: the members are only listed, since the file with their data, whose name "
                     "ends in bdt, is not beside it",
                     file->path);
        return true;
    }
    return binder_check_data(archive, data, error) &&
           (!(inspect_wants_pictures(run) || inspect_in_folder(run)) ||
            open_members(run, archive, data, error));
}

static bool describe_binder(inspection *run, const inspect_file *file, texsim_error *error)
{
    if (inspect_in_folder(run) && is_split_data(file->bytes))
        return true; /* its index lists it */
    binder archive = {0};
    buffer other_half = {0};
    bool ok = describe_with(run, file, &archive, &other_half, error);
    binder_free(&archive);
    buffer_free(&other_half);
    return ok;
}

/* The wrapper, and the table of kinds. */

static bool undo_dcx(const inspect_file *file, buffer *storage, inspect_unwrapped *result,
                     const texsim_monitor *monitor, texsim_error *error)
{
    dcx_header header;
    if (!dcx_read_header(file->bytes, file->bytes.size, &header, error))
        return false;
    *result = (inspect_unwrapped){.tag = header.tag, .codec = header.codec};
    decompressor d = {0};
    bool ok = dcx_decode(&d, file->bytes, storage, &result->content, error);
    if (ok && d.lacked_checksum)
        monitor_warn(monitor, "%s: " DECOMPRESS_NO_CHECKSUM, file->path);
    decompressor_free(&d);
    return ok;
}

static const inspect_wrapper dcx_wrapper = {"dcx", "DCX", dcx_recognise, undo_dcx};

static const inspect_kind kinds[] = {
    {"tpf", "TPF", recognises_package, describe_package, .compares = true, .holds_textures = true},
    {"binder", "a binder", recognises_binder, describe_binder, .holds_textures = true},
    {"draw-params", "PartsDrawParam", inspect_recognises_draw_params, inspect_describe_draw_params,
     .name_only = true},
};

const inspect_kinds elden_ring_inspect = {kinds, COUNT_OF(kinds), &dcx_wrapper};
