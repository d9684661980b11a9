/* Inspecting one of Forza Horizon's archives, or one entry of it. */
#include "base/error.h"
#include "base/number.h"
#include "base/text.h"
#include "commands/inspect/inspection.h"
#include "commands/inspect/kinds.h"
#include "games/forza_horizon/import/archive.h"
#include "io/file.h"
#include "io/path.h"

#include <stdlib.h>

static bool recognises_archive(const inspect_file *file)
{
    return file->path && geochunk_recognise(file->bytes);
}

static bool read_archive(const inspect_file *file, geochunk *archive, texsim_error *error)
{
    char list_name[GEOCHUNK_LIST_NAME_SIZE];
    if (!geochunk_list_name(file->name, list_name))
        return geochunk_read(file->path, NULL, archive, error);
    int folder = (int)(path_name(file->path) - file->path);
    char *list = text_printf(error, "%.*s%s", folder, file->path, list_name);
    bool ok =
        list && geochunk_read(file->path, file_examine(list).kind == FILE_REGULAR ? list : NULL,
                              archive, error);
    free(list);
    return ok;
}

static json_t *entry_row(const geochunk_entry *entry)
{
    compression method;
    texsim_error unknown;
    json_t *codec = geochunk_compression(entry, &method, &unknown)
                        ? json_string(texsim_codec_name(compression_codec(method)))
                        : json_sprintf("method %u", entry->method);
    return json_pack("{s:I, s:I, s:I, s:o, s:o}", "offset", (json_int_t)entry->offset,
                     "stored_bytes", (json_int_t)entry->stored, "bytes", (json_int_t)entry->size,
                     "codec", codec, "name", json_user_text(entry->name));
}

static bool describe_entry(inspection *run, const inspect_file *file, const geochunk_entry *entry,
                           texsim_error *error)
{
    geochunk_reader reader = {0};
    bool ok = geochunk_read_entry(&reader, file->path, entry, error);
    inspect_file content = {.name = path_name(entry->name), .bytes = buffer_span(&reader.content)};
    const inspect_kind *kind = ok ? inspect_find_kind(&content) : NULL;
    bool is_ground = kind == &inspect_splat_map_kind || kind == &inspect_ground_layer_kind;
    ok = ok && (!inspect_wants_raw(run) || inspect_set_raw(run, content.bytes, error)) &&
         (!is_ground || kind->describe(run, &content, error));
    if (!ok)
        error_add_context(error, "%s", content.name);
    geochunk_reader_free(&reader);
    return ok;
}

static bool describe_entries(inspection *run, const inspect_file *file, const geochunk *archive,
                             texsim_error *error)
{
    const char *only = run->options->only;
    const geochunk_entry *taken = NULL;
    uint32_t count = 0;
    for (const geochunk_entry *e = archive->entries; e < archive->entries + archive->entry_count;
         e++) {
        if (only &&
            !(e->name && (inspect_takes(run, path_name(e->name)) || inspect_takes(run, e->name))))
            continue;
        if (!inspect_add_row(run, "entries", entry_row(e), error))
            return false;
        taken = e;
        count++;
    }
    if (only && count == 1)
        return describe_entry(run, file, taken, error);
    return !(inspect_wants_raw(run) || inspect_wants_pictures(run)) ||
           FAIL(error, TEXSIM_ERROR_USAGE,
                "--raw and --png take one entry of an archive, and %s are chosen; name one with "
                "--only",
                number_format_count(count).text);
}

static bool describe_archive(inspection *run, const inspect_file *file, texsim_error *error)
{
    geochunk archive = {0};
    bool ok =
        read_archive(file, &archive, error) &&
        inspect_add_facts(run, json_pack("{s:i, s:[]}", "version", (int)archive.version, "entries"),
                          error) &&
        describe_entries(run, file, &archive, error);
    geochunk_free(&archive);
    return ok;
}

const inspect_kind inspect_geochunk_kind = {.name = "geochunk",
                                            .recognises = recognises_archive,
                                            .describe = describe_archive,
                                            .head_only = true};
