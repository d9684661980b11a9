/* Reading files and folders, through libuv's synchronous calls. */
#include "io/file.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "io/path.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

static file_info info_from(int status, uv_fs_t *request)
{
    file_info info = {.kind = FILE_ABSENT};
    if (status == 0) {
        const uv_stat_t *stat = &request->statbuf;
        uint64_t type = stat->st_mode & S_IFMT;
        info.kind = type == S_IFREG   ? FILE_REGULAR
                    : type == S_IFDIR ? FILE_DIRECTORY
                                      : FILE_SPECIAL;
        info.size = stat->st_size;
        info.modified = (int64_t)((uint64_t)stat->st_mtim.tv_sec * 1000000000 +
                                  (uint64_t)stat->st_mtim.tv_nsec);
    }
    uv_fs_req_cleanup(request);
    return info;
}

file_info file_examine(const char *path)
{
    uv_fs_t request;
    return info_from(uv_fs_stat(NULL, &request, path, NULL), &request);
}

bool file_require_regular(const char *path, texsim_error *error)
{
    return file_examine(path).kind != FILE_SPECIAL ||
           FAIL_IN(error, TEXSIM_ERROR_IO, path, 0,
                   "this is a pipe or a device; put an ordinary file in its place");
}

bool file_open(file_input *file, const char *path, texsim_error *error)
{
    uv_fs_t request;
    *file = (file_input){.path = path};
    file->handle = uv_fs_open(NULL, &request, path, UV_FS_O_RDONLY, 0, NULL);
    uv_fs_req_cleanup(&request);
    if (file->handle < 0)
        return FAIL_IO(error, path, "read", file->handle);

    file->info = info_from(uv_fs_fstat(NULL, &request, file->handle, NULL), &request);
    if (file->info.kind == FILE_DIRECTORY) {
        file_close(file);
        return FAIL_IN(error, TEXSIM_ERROR_IO, path, 0, "this is a folder; name a file");
    }
    return true;
}

bool file_read_into(file_input *file, int64_t offset, void *data, size_t size, size_t *got,
                    texsim_error *error)
{
    for (*got = 0; *got < size;) {
        uv_fs_t request;
        uv_buf_t piece = uv_buf_init((char *)data + *got, (unsigned)MIN(size - *got, GIB));
        int64_t place = offset == FILE_NEXT ? -1 : offset + (int64_t)*got;
        int count = uv_fs_read(NULL, &request, file->handle, &piece, 1, place, NULL);
        uv_fs_req_cleanup(&request);
        if (count < 0)
            return FAIL_IO(error, file->path, "read", count);
        if (count == 0)
            break;
        *got += (size_t)count;
    }
    return true;
}

void file_close(file_input *file)
{
    uv_fs_t request;
    if (file->handle >= 0) {
        uv_fs_close(NULL, &request, file->handle, NULL);
        uv_fs_req_cleanup(&request);
    }
    file->handle = -1;
}

bool file_read_rest(file_input *file, uint64_t limit, buffer *out, texsim_error *error)
{
    /* A pipe tells no size, so the end is wherever a read falls short. */
    size_t step = file->info.kind == FILE_REGULAR ? (size_t)file->info.size + 1 : MIB;
    for (; MAX(file->info.size, out->size) <= limit; step = MIB) {
        size_t start = out->size;
        size_t got;
        if (!buffer_resize(out, start + step, error) ||
            !file_read_into(file, FILE_NEXT, out->data + start, step, &got, error))
            return false;
        out->size = start + got;
        if (got < step && out->size <= limit)
            return true;
    }
    return FAIL_IN(error, TEXSIM_ERROR_LIMIT, file->path, 0,
                   "the file is larger than the limit of %s; check that it is the right one",
                   number_format_bytes((double)limit).text);
}

bool file_read(const char *path, uint64_t limit, buffer *out, texsim_error *error)
{
    file_input file;
    if (!file_open(&file, path, error))
        return false;
    out->size = 0;
    bool ok = file_read_rest(&file, limit, out, error);
    file_close(&file);
    return ok;
}

bool file_read_range(const char *path, uint64_t offset, uint64_t size, buffer *out,
                     texsim_error *error)
{
    file_input file;
    if (!file_open(&file, path, error))
        return false;
    offset = MIN(offset, file.info.size);
    size = MIN(size, file.info.size - offset);
    bool ok = buffer_resize(out, (size_t)size, error) &&
              file_read_into(&file, (int64_t)offset, out->data, (size_t)size, &out->size, error);
    file_close(&file);
    return ok;
}

static bool add_entry(directory_listing *listing, const char *path, const uv_dirent_t *found,
                      texsim_error *error)
{
    file_kind kind = found->type == UV_DIRENT_DIR ? FILE_DIRECTORY : FILE_REGULAR;
    if (found->type != UV_DIRENT_DIR && found->type != UV_DIRENT_FILE) {
        char *target = path_join(path, found->name, error);
        if (!target)
            return false;
        kind = file_examine(target).kind;
        free(target);
    }
    if (kind == FILE_SPECIAL)
        return true;
    directory_entry entry = {arena_text(&listing->names, found->name, error),
                             kind == FILE_DIRECTORY};
    return entry.name && ARRAY_PUSH(&listing->entries, entry, error);
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const directory_entry *)a)->name, ((const directory_entry *)b)->name);
}

bool directory_list(const char *path, directory_listing *listing, texsim_error *error)
{
    uv_fs_t request;
    int status = uv_fs_scandir(NULL, &request, path, 0, NULL);
    bool ok = status >= 0 || FAIL_IO(error, path, "list the folder", status);
    /* Read to the end even after a failure, or libuv may leak the last entry. */
    for (uv_dirent_t found; status >= 0 && uv_fs_scandir_next(&request, &found) == 0;)
        ok = ok && add_entry(listing, path, &found, error);
    uv_fs_req_cleanup(&request);
    array_sort(listing->entries.items, listing->entries.count, sizeof(directory_entry),
               compare_entries);
    return ok;
}

void directory_listing_free(directory_listing *listing)
{
    free(listing->entries.items);
    arena_free(&listing->names);
    *listing = (directory_listing){0};
}

bool file_spare(const char *input, const char *output, texsim_error *error)
{
    if (!output || file_examine(output).kind != FILE_REGULAR ||
        file_examine(input).kind != FILE_REGULAR)
        return true;
    char *read = path_resolve(input, error);
    char *written = read ? path_resolve(output, error) : NULL;
    bool ok =
        written &&
        (strcmp(read, written) != 0 ||
         FAIL_IN(error, TEXSIM_ERROR_USAGE, output, 0,
                 "this is an input, and would be written over; give the output another name"));
    free(read);
    free(written);
    return ok;
}
