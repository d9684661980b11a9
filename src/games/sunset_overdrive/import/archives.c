/* An install's layout and the archives that it names. */
#include "games/sunset_overdrive/import/archives.h"

#include "base/error.h"
#include "base/limits.h"
#include "io/file.h"
#include "io/path.h"

#include <inttypes.h>
#include <stdlib.h>

/* In the archives' folder, or in the one that the user gave, which may be that folder. */
static bool find_file(install *game, const char *name, install_file *found, texsim_error *error)
{
    char *in_folder = path_join(SUNSET_ARCHIVE_FOLDER, name, error);
    bool ok = in_folder && install_find(game, in_folder, found, error) &&
              (found->path || install_find(game, name, found, error));
    free(in_folder);
    return ok;
}

static bool read_layout(archive_set *set, const char *directory, texsim_error *error)
{
    install_file file;
    if (!find_file(set->game, SUNSET_LAYOUT_NAME, &file, error))
        return false;
    if (!file.path)
        return FAIL_IN(error, TEXSIM_ERROR_INPUT, directory, 0,
                       "there is no " SUNSET_LAYOUT_NAME " here or in " SUNSET_ARCHIVE_FOLDER
                       "; give the folder that the PC game is installed in");
    set->layout_path = file.path;
    buffer text = {0};
    bool ok = file_read(file.path, LIMIT_TEXT_BYTES, &text, error) &&
              sunset_layout_parse(buffer_span(&text), file.path, &set->layout, error);
    buffer_free(&text);
    return ok;
}

bool archives_open(archive_set *set, const char *directory, texsim_error *error)
{
    set->game = install_open(directory, NULL, 0, error);
    if (!set->game || !read_layout(set, directory, error))
        return false;
    set->archives = array_new(set->layout.archives.count, sizeof *set->archives, error);
    for (size_t i = 0; set->archives && i < set->layout.archives.count; i++) {
        archive *one = &set->archives[i];
        if (!find_file(set->game, set->layout.archives.items[i], &one->file, error))
            return false;
        one->size = one->file.path ? file_examine(one->file.path).size : 0;
    }
    return set->archives != NULL;
}

void archives_close(archive_set *set)
{
    free(set->archives);
    sunset_layout_free(&set->layout);
    install_free(set->game);
}

const sunset_entry *archives_find(const archive_set *set, sunset_kind kind, const char *path)
{
    size_t count, first = sunset_layout_find(&set->layout, kind, path, &count);
    const sunset_entry *copies = &set->layout.entries.items[first];
    for (size_t i = 0; i < count; i++)
        if (archives_holder(set, &copies[i])->file.path)
            return &copies[i];
    return count > 0 ? copies : NULL;
}

bool archives_check_entry(const archive_set *set, const sunset_entry *entry, texsim_error *error)
{
    uint64_t size = archives_holder(set, entry)->size;
    if (entry->size == 0 || entry->offset > size || entry->size > size - entry->offset)
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "line %" PRIu64 " of " SUNSET_LAYOUT_NAME " gives it %" PRIu64
                    " bytes, in an archive of %" PRIu64,
                    entry->line, entry->size, size);
    return entry->size <= LIMIT_DECODED_BYTES ||
           FAIL(error, TEXSIM_ERROR_LIMIT, "its %" PRIu64 " bytes are past the limit of 1 GiB",
                entry->size);
}

bool archives_read(const archive_set *set, const sunset_entry *entry, uint64_t at_most, buffer *out,
                   texsim_error *error)
{
    return archives_check_entry(set, entry, error) &&
           file_read_range(archives_holder(set, entry)->file.path, entry->offset,
                           MIN(entry->size, at_most), out, error);
}
