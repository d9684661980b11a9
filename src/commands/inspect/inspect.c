/* An inspection: opening the file, handing it to its kind, and writing what was asked for. */
#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/monitor.h"
#include "base/text.h"
#include "commands/inspect/inspection.h"
#include "io/file.h"
#include "io/install.h"
#include "io/path.h"
#include "scene/game.h"

#include <stdlib.h>

enum { HEAD_SIZE = 256, DESCRIPTION_FORMAT = 1 };

/* Starts zeroed. */
typedef struct opened_file {
    inspect_file file;
    const inspect_kind *kind; /* NULL if it is of none */
    uint64_t size;
    const inspect_wrapper *wrapper; /* NULL if it has none */
    inspect_unwrapped unwrapped;
    buffer stored, decoded;
} opened_file;

texsim_inspect_options texsim_inspect_options_default(void)
{
    return (texsim_inspect_options){.face = TEXSIM_NONE};
}

/* The shared kinds, then each game's. NULL past the last. */
static const inspect_kinds *kinds_at(size_t index)
{
    if (index == 0)
        return &inspect_texture_files;
    for (size_t i = 0; game_registry[i]; i++)
        if (game_registry[i]->inspect && --index == 0)
            return game_registry[i]->inspect;
    return NULL;
}

const inspect_kind *inspect_find_kind(const inspect_file *file)
{
    const inspect_kind *by_name = NULL;
    const inspect_kinds *set;
    for (size_t i = 0; (set = kinds_at(i)); i++) {
        for (const inspect_kind *kind = set->kinds; kind < set->kinds + set->count; kind++) {
            if (!kind->recognises(file))
                continue;
            if (!kind->name_only)
                return kind;
            by_name = by_name ? by_name : kind;
        }
    }
    return by_name;
}

static const inspect_wrapper *find_wrapper(byte_span bytes)
{
    const inspect_kinds *set;
    for (size_t i = 0; (set = kinds_at(i)); i++)
        if (set->wrapper && set->wrapper->recognises(bytes))
            return set->wrapper;
    return NULL;
}

static text_list list_kinds(bool only_compared)
{
    text_list labels = {0};
    const inspect_kinds *set;
    for (size_t i = 0; (set = kinds_at(i)); i++) {
        if (set->wrapper && !only_compared)
            text_list_add(&labels, set->wrapper->label);
        for (const inspect_kind *kind = set->kinds; kind < set->kinds + set->count; kind++)
            if (kind->label && (kind->compares || !only_compared))
                text_list_add(&labels, kind->label);
    }
    return labels;
}

static bool read_whole(opened_file *opened, const texsim_monitor *monitor, texsim_error *error)
{
    if (!file_read(opened->file.path, LIMIT_DECODED_BYTES, &opened->stored, error))
        return false;
    byte_span stored = buffer_span(&opened->stored);
    opened->size = stored.size;
    if (stored.size == 0)
        return FAIL(error, TEXSIM_ERROR_INPUT, "the file is empty");
    opened->file.bytes = stored;
    opened->wrapper = find_wrapper(stored);
    if (opened->wrapper) {
        if (!opened->wrapper->undo(&opened->file, &opened->decoded, &opened->unwrapped, monitor,
                                   error))
            return false;
        opened->file.bytes = opened->unwrapped.content;
    }
    opened->kind = inspect_find_kind(&opened->file);
    return true;
}

static bool open_file(const char *path, opened_file *opened, const texsim_monitor *monitor,
                      texsim_error *error)
{
    opened->file = (inspect_file){.path = path, .name = path_name(path)};
    file_info info = file_examine(path);
    if (info.kind == FILE_REGULAR) { /* a pipe cannot be read twice */
        if (!file_read_range(path, 0, HEAD_SIZE, &opened->stored, error))
            return false;
        opened->size = info.size;
        opened->file.bytes = buffer_span(&opened->stored);
        opened->kind = inspect_find_kind(&opened->file);
        if (opened->kind && opened->kind->head_only)
            return true;
    }
    return read_whole(opened, monitor, error) || FAIL_FROM(error, path);
}

static void close_file(opened_file *opened)
{
    buffer_free(&opened->stored);
    buffer_free(&opened->decoded);
}

static bool add_common_facts(inspection *run, const opened_file *opened, texsim_error *error)
{
    json_t *facts = json_pack("{s:o, s:s, s:I}", "file", json_user_text(opened->file.path), "kind",
                              opened->kind ? opened->kind->name : "other", "stored_bytes",
                              (json_int_t)opened->size);
    if (!inspect_add_facts(run, facts, error))
        return false;
    if (!opened->wrapper)
        return true;
    facts = json_pack("{s:s, s:s, s:I}", opened->wrapper->name, opened->unwrapped.tag, "codec",
                      texsim_codec_name(opened->unwrapped.codec), "decoded_bytes",
                      (json_int_t)opened->file.bytes.size);
    return inspect_add_facts(run, facts, error);
}

static bool describe_content(inspection *run, const opened_file *opened, texsim_error *error)
{
    if (run->other && !(opened->kind && opened->kind->compares))
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "only some kinds of file have another form to compare (%s); give one file, or "
                    "put that one first",
                    list_kinds(true).text);
    if (opened->kind)
        return opened->kind->describe(run, &opened->file, error);
    /* A wrapper is worth describing, and undoing, whatever it holds. */
    return opened->wrapper ||
           FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                "this is not a kind of file that inspect reads: %s", list_kinds(false).text);
}

/* With --raw alone, damaged content is a warning: the user may want the bytes to find the fault. */
static bool describe(inspection *run, const opened_file *opened, texsim_error *error)
{
    texsim_error fault;
    if (describe_content(run, opened, &fault))
        return true;
    error_name_file(&fault, opened->file.path);
    bool raw_is_known = opened->wrapper || !opened->kind;
    bool content_at_fault =
        fault.code == TEXSIM_ERROR_INPUT || fault.code == TEXSIM_ERROR_UNSUPPORTED;
    if (!run->options->raw || run->pictures || run->other || !raw_is_known || !content_at_fault) {
        *error = fault;
        return false;
    }
    char text[TEXSIM_ERROR_TEXT_SIZE];
    monitor_warn(run->monitor, "%s; its bytes are still written",
                 texsim_error_describe(&fault, text));
    return true;
}

/* A choice that left nothing is a mistake; one that left something out is worth a warning. */
static bool check_choices(const inspection *run, texsim_error *error)
{
    bool undrawn = run->undrawn.code != TEXSIM_OK;
    if (run->options->only && !json_object_get(run->facts, "textures") &&
        json_array_size(json_object_get(run->facts, "entries")) == 0)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "no name matches '%s'; leave out --only to list them", run->options->only);
    if (run->pictures && run->picture_count == 0)
        return FAIL(error, TEXSIM_ERROR_USAGE, "%s",
                    undrawn ? run->undrawn.message : "the file has nothing to draw");
    if (undrawn)
        monitor_warn(run->monitor, "not every texture is shown: %s", run->undrawn.message);
    return true;
}

static bool write_raw(const inspection *run, const opened_file *opened, texsim_error *error)
{
    return output_put(run->options->raw, run->has_raw ? buffer_span(&run->raw) : opened->file.bytes,
                      error);
}

static char *take_description(const inspection *run, texsim_error *error)
{
    if (!run->options->json)
        return inspect_facts_text(run->facts, error);
    json_t *description = json_pack("{s:i}", "format", DESCRIPTION_FORMAT);
    if (json_object_update(description, run->facts) != 0) {
        json_decref(description);
        description = NULL;
    }
    return json_take_text(description, error);
}

/* Folders. Each file is described on its own, and only its rows of textures are kept. */

typedef struct folder_totals {
    uint64_t files, stored_bytes; /* of those with textures */
    uint64_t textures, bytes, without_size;
    uint64_t unreadable, other_files;
} folder_totals;

/* Reads the whole file only if its start may lead to textures. */
static bool describe_member(inspection *run, const char *path, opened_file *opened,
                            texsim_error *error)
{
    opened->file = (inspect_file){.path = path, .name = path_name(path)};
    if (!file_read_range(path, 0, HEAD_SIZE, &opened->stored, error))
        return false;
    opened->file.bytes = buffer_span(&opened->stored);
    const inspect_kind *kind = inspect_find_kind(&opened->file);
    if (!find_wrapper(opened->file.bytes) && !(kind && kind->holds_textures))
        return true;
    return read_whole(opened, run->monitor, error) &&
           (!opened->kind || !opened->kind->holds_textures ||
            opened->kind->describe(run, &opened->file, error));
}

static bool keep_rows(inspection *run, const json_t *facts, const char *relative,
                      folder_totals *totals, texsim_error *error)
{
    const json_t *textures = json_object_get(facts, "textures"),
                 *pictures = json_object_get(facts, "pictures");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(textures); i++) {
        json_t *texture = json_array_get(textures, i),
               *row = json_pack("{s:o}", "file", json_user_text(relative));
        const json_t *bytes = json_object_get(texture, "bytes");
        totals->textures++;
        totals->bytes += (uint64_t)json_integer_value(bytes);
        totals->without_size += json_is_null(bytes);
        ok = inspect_add_row(run, "textures", row, error) &&
             (json_object_update(row, texture) == 0 || FAIL_MEMORY(error));
    }
    for (size_t i = 0; ok && i < json_array_size(pictures); i++)
        ok = inspect_add_row(run, "pictures", json_incref(json_array_get(pictures, i)), error);
    return ok;
}

/* A file that cannot be read gets a warning, and is counted. */
static bool add_member(inspection *run, const install_file *member, folder_totals *totals,
                       texsim_error *error)
{
    json_t *kept = run->facts, *own = json_object();
    opened_file opened = {0};
    run->facts = own;
    run->path = member->path;
    bool ok = (own || FAIL_MEMORY(error)) && describe_member(run, member->path, &opened, error);
    run->facts = kept;
    bool has_textures = json_object_get(own, "textures") != NULL;
    totals->files += has_textures;
    totals->stored_bytes += has_textures ? opened.size : 0;
    totals->other_files += ok && !has_textures;
    if (!ok && error->code != TEXSIM_ERROR_MEMORY && error->code != TEXSIM_ERROR_CANCELLED) {
        char text[TEXSIM_ERROR_TEXT_SIZE];
        error_name_file(error, member->path);
        monitor_warn(run->monitor, "%s", texsim_error_describe(error, text));
        totals->unreadable++;
        ok = true;
    }
    ok = ok && keep_rows(run, own, member->relative, totals, error);
    close_file(&opened);
    json_decref(own);
    return ok;
}

static bool add_totals(inspection *run, const folder_totals *t, texsim_error *error)
{
    json_t *totals = json_pack(
        "{s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "textures", json_count(t->textures), "bytes",
        json_count(t->bytes), "without_a_size", json_count(t->without_size), "files",
        json_count(t->files), "stored_bytes", json_count(t->stored_bytes), "unreadable_files",
        json_count(t->unreadable), "other_files", json_count(t->other_files));
    return inspect_add_facts(run, json_pack("{s:o}", "totals", totals), error);
}

static bool describe_folder(inspection *run, const char *path, texsim_error *error)
{
    if (run->options->raw || run->options->other)
        return FAIL_IN(error, TEXSIM_ERROR_USAGE, path, 0,
                       "this is a folder; --raw and a second form need a file");
    install *folder = install_open(path, NULL, 0, error);
    install_files members = {0};
    folder_totals totals = {0};
    bool ok =
        folder && install_walk(folder, INSTALL_BASE, "", &members, error) &&
        inspect_add_facts(
            run, json_pack("{s:o, s:s}", "file", json_user_text(path), "kind", "folder"), error);
    for (size_t i = 0; ok && i < members.count; i++)
        ok = monitor_progress(run->monitor, "reading files", i, members.count, error) &&
             add_member(run, &members.items[i], &totals, error);
    run->path = path;
    free(members.items);
    install_free(folder);
    return ok && add_totals(run, &totals, error);
}

static char *inspect_opened(inspection *run, const opened_file *opened, texsim_error *error)
{
    const texsim_inspect_options *options = run->options;
    if (options->png) {
        run->pictures = output_set_create(options->png, error);
        if (!run->pictures)
            return NULL;
    }
    if (run->in_folder ? !describe_folder(run, run->path, error)
                       : !add_common_facts(run, opened, error) || !describe(run, opened, error))
        return NULL;
    if (!check_choices(run, error)) {
        error_name_file(error, run->path);
        return NULL;
    }
    char *description = take_description(run, error);
    if (description && (!options->raw || write_raw(run, opened, error)) &&
        (!run->pictures || output_set_commit(run->pictures, error)))
        return description;
    free(description);
    return NULL;
}

char *texsim_inspect(const char *path, const texsim_inspect_options *options,
                     const texsim_monitor *monitor, texsim_error *error)
{
    const texsim_inspect_options defaults = texsim_inspect_options_default();
    options = options ? options : &defaults;
    if (!path) {
        texsim_fail(error, TEXSIM_ERROR_USAGE, "the path to inspect is NULL");
        return NULL;
    }
    opened_file opened = {0}, other = {0};
    inspection run = {.options = options,
                      .monitor = monitor,
                      .path = path,
                      .in_folder = file_examine(path).kind == FILE_DIRECTORY,
                      .other = options->other ? &other.file : NULL,
                      .facts = json_object()};
    char *description = NULL;
    if (run.in_folder || (open_file(path, &opened, monitor, error) &&
                          (!options->other || open_file(options->other, &other, monitor, error))))
        description = inspect_opened(&run, &opened, error);

    output_set_free(run.pictures);
    name_map_free(&run.picture_names);
    arena_free(&run.text);
    buffer_free(&run.raw);
    json_decref(run.facts);
    close_file(&opened);
    close_file(&other);
    return description;
}
