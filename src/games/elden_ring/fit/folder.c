/* Keeping the new mod's folder away from the user's files.
 *
 * The folder may hold only what an earlier fit wrote, and nobody has changed since. fit.json lists
 * those files with their sizes and checksums, so that they can be told from all others. */
#include "games/elden_ring/fit/fitting.h"

#include "base/error.h"
#include "base/text.h"
#include "io/file.h"
#include "io/path.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#define MOST_DEPTH 3 /* asset/aet/aet230 */

fit_stamp fit_stamp_of(byte_span file)
{
    return (fit_stamp){file.size, libdeflate_crc32(0, file.data, file.size)};
}

/* Where the folder is. */

/* By identity, since a drive may ignore letter case, or be mounted twice. The times tell folders
 * apart on network drives that give them all one number. */
static bool is_same_folder(const char *a, const char *b)
{
    uv_fs_t first, second;
    const uv_stat_t *x = &first.statbuf, *y = &second.statbuf;
    bool has_first = uv_fs_stat(NULL, &first, a, NULL) == 0;
    bool has_second = uv_fs_stat(NULL, &second, b, NULL) == 0;
    bool is_same = has_first && has_second && x->st_dev == y->st_dev && x->st_ino == y->st_ino &&
                   (x->st_ino != 0 || (x->st_mtim.tv_sec == y->st_mtim.tv_sec &&
                                       x->st_mtim.tv_nsec == y->st_mtim.tv_nsec));
    uv_fs_req_cleanup(&first);
    uv_fs_req_cleanup(&second);
    return is_same;
}

/* Moves `*path`, which it owns, to its parent. False at the top, and if `*path` became NULL. */
static bool go_up(char **path, texsim_error *error)
{
    char *parent = path_parent(*path, error);
    bool has_moved = parent && strcmp(parent, *path) != 0;
    free(*path);
    *path = parent;
    return has_moved;
}

/* The folder if it exists, or else the one in which it would be made, with links followed. */
static char *nearest_existing(const char *directory, texsim_error *error)
{
    char *path = text_copy(directory, error);
    while (path && file_examine(path).kind == FILE_ABSENT && go_up(&path, error))
        continue;
    if (!path)
        return NULL;
    const char *missing = strncmp(path, directory, strlen(path)) == 0 && strcmp(path, ".") != 0
                              ? directory + strlen(path)
                              : directory;
    char *resolved = NULL;
    if (file_examine(path).kind != FILE_DIRECTORY)
        error_set_in(error, TEXSIM_ERROR_USAGE, path, 0,
                     "this is not a folder; give another --out");
    else if (!path_stays_inside(missing + strspn(missing, "/\\")) && strstr(missing, ".."))
        error_set_in(error, TEXSIM_ERROR_USAGE, directory, 0,
                     "\"..\" follows a folder that does not exist; write --out without it");
    else
        resolved = path_resolve(path, error);
    free(path);
    return resolved;
}

/* Whether `path` is the folder or lies in it, or would once it is made. */
static bool lies_in(const char *path, const char *folder, bool *is_inside, texsim_error *error)
{
    char *way = nearest_existing(path, error);
    *is_inside = false;
    /* Above "C:" comes ".", which is no part of the way. */
    while (way && strcmp(way, ".") != 0 && !(*is_inside = is_same_folder(way, folder)) &&
           go_up(&way, error))
        continue;
    bool ok = way != NULL;
    free(way);
    return ok;
}

static bool check_apart(const char *directory, const char *input, texsim_error *error)
{
    bool is_inside, holds_input = false;
    if (!lies_in(directory, input, &is_inside, error) ||
        (file_examine(input).kind == FILE_DIRECTORY &&
         !lies_in(input, directory, &holds_input, error)))
        return false;
    return !(is_inside || holds_input) ||
           FAIL_IN(error, TEXSIM_ERROR_USAGE, directory, 0,
                   "--out %s %s, which is an input, and fit never changes one; give a new folder "
                   "somewhere else",
                   is_inside ? "is in" : "holds", input);
}

static bool check_outside_inputs(const texsim_fit_setup *setup, texsim_error *error)
{
    for (size_t i = 0; i < setup->check->mod_count; i++)
        if (!check_apart(setup->directory, setup->check->mods[i], error))
            return false;
    return check_apart(setup->directory, setup->check->install, error);
}

/* What it holds. */

typedef struct survivors {
    const char *directory;
    json_t *record;            /* of the earlier fit; NULL if there is none */
    ARRAY(const char *) files; /* by their names in the folder, without the record */
    buffer content;
    arena memory;
} survivors;

static bool refuse_entry(const survivors *s, const char *name, const char *what,
                         texsim_error *error)
{
    return FAIL_IN(error, TEXSIM_ERROR_USAGE, s->directory, 0,
                   "this folder holds %s, which %s; give an --out that is new or empty", name,
                   what);
}

static const json_t *recorded_files(const survivors *s)
{
    return json_object_get(s->record, "files");
}

static bool read_record(survivors *s, texsim_error *error)
{
    const char *path = arena_printf(&s->memory, error, "%s/" FIT_RECORD_NAME, s->directory);
    if (!path || file_examine(path).kind != FILE_REGULAR)
        return path != NULL;
    s->record = json_read(path, error);
    if (!s->record && error->code == TEXSIM_ERROR_MEMORY)
        return false;
    return (json_is_object(recorded_files(s)) && json_object_get(s->record, "twins_made")) ||
           refuse_entry(s, FIT_RECORD_NAME, "fit did not write", error);
}

static bool check_file(survivors *s, const char *path, const char *name, texsim_error *error)
{
    if (s->record && strcmp(name, FIT_RECORD_NAME) == 0)
        return true;
    const json_t *entry = json_object_get(recorded_files(s), name);
    if (!entry)
        return refuse_entry(s, name, "fit did not write", error);
    bool is_same =
        json_integer_value(json_object_get(entry, "size")) == (json_int_t)file_examine(path).size;
    if (is_same && !file_read(path, 2 * LIMIT_DECODED_BYTES, &s->content, error))
        return false;
    if (!is_same || json_integer_value(json_object_get(entry, "crc32")) !=
                        fit_stamp_of(buffer_span(&s->content)).checksum)
        return refuse_entry(s, name, "was changed after fit wrote it", error);
    return ARRAY_PUSH(&s->files, name, error);
}

/* Through a link, the new files could land anywhere. */
static bool is_link(const char *path)
{
    uv_fs_t request;
    bool found = uv_fs_readlink(NULL, &request, path, NULL) == 0;
    uv_fs_req_cleanup(&request);
    return found;
}

/* `folder` is "" for the top, and otherwise ends in a slash. */
static bool check_entries(survivors *s, const char *folder, unsigned depth, texsim_error *error)
{
    const char *parent = arena_printf(&s->memory, error, "%s/%s", s->directory, folder);
    directory_listing listing = {0};
    bool ok = parent && directory_list(parent, &listing, error);
    for (size_t i = 0; ok && i < listing.entries.count; i++) {
        const directory_entry *entry = &listing.entries.items[i];
        if (depth == 0 && text_starts_with_folded(entry->name, ".texsim-"))
            continue; /* the staging of this run, or of one that was killed */
        const char *path = arena_printf(&s->memory, error, "%s%s", parent, entry->name);
        const char *name = arena_printf(&s->memory, error, "%s%s%s", folder, entry->name,
                                        entry->is_directory ? "/" : "");
        if (!path || !name)
            ok = false;
        else if (is_link(path))
            ok = refuse_entry(s, name, "is a link", error);
        else if (!entry->is_directory)
            ok = check_file(s, path, name, error);
        else if (depth < MOST_DEPTH && text_starts_with_folded(name, "asset/"))
            ok = check_entries(s, name, depth + 1, error);
        else
            ok = refuse_entry(s, name, "fit did not write", error);
    }
    directory_listing_free(&listing);
    return ok;
}

static bool find_survivors(survivors *s, bool is_dry_run, texsim_error *error)
{
    if (file_examine(s->directory).kind == FILE_ABSENT)
        return true;
    if (!read_record(s, error) || !check_entries(s, "", 0, error))
        return false;
    for (size_t i = 0; is_dry_run && i < s->files.count; i++)
        if (strcmp(s->files.items[i], FIT_LIST_NAME) != 0)
            return FAIL_IN(error, TEXSIM_ERROR_USAGE, s->directory, 0,
                           "this folder holds a mod that fit made, and the list of a dry run would "
                           "not match it; give another --out, or none");
    return true;
}

static void survivors_free(survivors *s)
{
    json_decref(s->record);
    free(s->files.items);
    buffer_free(&s->content);
    arena_free(&s->memory);
}

bool fit_check_folder(const texsim_fit_setup *setup, texsim_error *error)
{
    survivors s = {.directory = setup->directory};
    bool ok = check_outside_inputs(setup, error) && find_survivors(&s, setup->dry_run, error);
    survivors_free(&s);
    return ok;
}

/* The folder is looked at again, since the work may have taken minutes. */
bool fit_put_record(const fitting *fit, output_set *set, texsim_error *error)
{
    survivors s = {.directory = fit->directory};
    json_t *record = fit_json(fit);
    bool ok = (record || FAIL_MEMORY(error)) && find_survivors(&s, fit->dry_run, error);
    for (size_t i = 0; ok && i < s.files.count; i++)
        if (!json_object_get(json_object_get(record, "files"), s.files.items[i]))
            ok = output_set_drop(set, s.files.items[i], error);
    char *text = ok ? json_take_text(json_incref(record), error) : NULL;
    ok = text && output_set_put(set, FIT_RECORD_NAME, span_of_text(text), error);
    free(text);
    json_decref(record);
    survivors_free(&s);
    return ok;
}
