/* Inspecting a binder: its members, and the textures in them if pictures are wanted. */
#include "base/error.h"
#include "base/limits.h"
#include "base/monitor.h"
#include "base/text.h"
#include "commands/inspect/kinds.h"
#include "games/elden_ring/format/binder.h"
#include "games/elden_ring/format/tpf.h"
#include "io/file.h"
#include "io/path.h"
#include "texture/dds.h"

#include <stdlib.h>
#include <string.h>

static bool is_split_data(byte_span bytes)
{
    return span_starts_with(bytes, "BDF4", 4);
}

static bool recognises(const inspect_file *file)
{
    return binder_recognise(file->bytes) || is_split_data(file->bytes);
}

/* NAME.tpfbhd and NAME.tpfbdt lie side by side. `*found` is false if the other is not there. */
static bool read_other_half(const char *path, bool wants_data, buffer *out, bool *found,
                            texsim_error *error)
{
    *found = false;
    if (!text_ends_with_folded(path, wants_data ? "bhd" : "bdt"))
        return true;
    int stem = (int)strlen(path) - 2;
    bool capitals = path[stem] != text_fold(path[stem]);
    char *other = text_printf(error, "%.*s%s", stem, path,
                              wants_data ? (capitals ? "DT" : "dt") : (capitals ? "HD" : "hd"));
    *found = other && file_examine(other).kind == FILE_REGULAR;
    bool ok = other && (!*found || file_read(other, LIMIT_DECODED_BYTES, out, error));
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

static bool draw_member(inspection *run, const binder_member *member, byte_span data,
                        buffer *scratch, texsim_error *error)
{
    inspect_file content = {.name = path_name(member->name)};
    if (!binder_open_member(member, data, scratch, &content.bytes, error))
        return false;
    texture_info texture;
    bool ok = tpf_is(content.bytes)
                  ? inspect_add_package(run, content.bytes, error)
                  : !dds_is(content.bytes) || inspect_add_dds(run, &content, &texture, error);
    if (!ok)
        error_add_context(error, "%s", content.name);
    return ok;
}

static bool draw_members(inspection *run, const binder *archive, byte_span data,
                         texsim_error *error)
{
    buffer scratch = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < archive->member_count; i++)
        ok = monitor_progress(inspect_monitor(run), "opening members", i, archive->member_count,
                              error) &&
             draw_member(run, &archive->members[i], data, &scratch, error);
    buffer_free(&scratch);
    return ok;
}

static bool describe_with(inspection *run, const inspect_file *file, binder *archive,
                          buffer *other_half, texsim_error *error)
{
    byte_span index = file->bytes, data = file->bytes;
    bool found = true;
    if (is_split_data(file->bytes)) {
        if (!read_other_half(file->path, false, other_half, &found, error))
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
        if (!read_other_half(file->path, true, other_half, &found, error))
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
           (!inspect_wants_pictures(run) || draw_members(run, archive, data, error));
}

static bool describe(inspection *run, const inspect_file *file, texsim_error *error)
{
    binder archive = {0};
    buffer other_half = {0};
    bool ok = describe_with(run, file, &archive, &other_half, error);
    binder_free(&archive);
    buffer_free(&other_half);
    return ok;
}

const inspect_kind inspect_binder_kind = {
    .name = "binder", .recognises = recognises, .describe = describe};
