/* Writing results so that a failure never damages earlier ones. */
#include "io/output.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "io/file.h"
#include "io/path.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#define STAGE_TEMPLATE ".texsim-partial-XXXXXX"
#define LOCK_NAME ".texsim-lock"
#define BUFFER_BYTES (256 * KIB)

enum { CLOSED = -1, FILE_MODE = 0666, DIRECTORY_MODE = 0777 };
enum { LOCK_POLL_MS = 10, LOCK_ABANDONED_MS = 3000 };

struct output_file {
    const char *target;
    const char *staged; /* NULL for a file that is dropped */
    const char *aside;  /* where its predecessor waits during the commit */
    int handle;
    buffer pending;
    bool set_aside, placed;
};

struct output_set {
    const char *directory, *stage;
    output_file lock; /* open during the commit */
    bool made_directory;
    ARRAY(output_file *) files;
    arena memory;
};

/* Ends a synchronous libuv call and passes on its status. */
static int done(int status, uv_fs_t *request)
{
    uv_fs_req_cleanup(request);
    return status;
}

static int rename_file(const char *from, const char *to)
{
    uv_fs_t request;
    return done(uv_fs_rename(NULL, &request, from, to, NULL), &request);
}

bool output_make_directory(const char *path, texsim_error *error)
{
    uv_fs_t request;
    int status = done(uv_fs_mkdir(NULL, &request, path, DIRECTORY_MODE, NULL), &request);
    if (status == UV_ENOENT && path[0]) {
        char *parent = path_parent(path, error);
        bool ok = parent && (strcmp(parent, path) == 0 || output_make_directory(parent, error));
        free(parent);
        if (!ok)
            return false;
        status = done(uv_fs_mkdir(NULL, &request, path, DIRECTORY_MODE, NULL), &request);
    }
    if (status == 0 || file_examine(path).kind == FILE_DIRECTORY)
        return true;
    if (status == UV_EEXIST)
        return FAIL_IN(error, TEXSIM_ERROR_IO, path, 0, "this is a file; name a folder");
    return FAIL_IO(error, path, "create the folder", status);
}

static bool make_stage(output_set *set, texsim_error *error)
{
    char *stage = arena_printf(&set->memory, error, "%s/" STAGE_TEMPLATE, set->directory);
    if (!stage)
        return false;
    uv_fs_t request;
    int status = uv_fs_mkdtemp(NULL, &request, stage, NULL);
    if (status == 0)
        set->stage = memcpy(stage, request.path, strlen(stage));
    return done(status, &request) == 0 || FAIL_IO(error, set->directory, "write here", status);
}

output_set *output_set_create(const char *directory, texsim_error *error)
{
    output_set *set = array_new(1, sizeof *set, error);
    if (!set)
        return NULL;
    set->directory = arena_text(&set->memory, directory, error);
    set->made_directory = set->directory && file_examine(directory).kind == FILE_ABSENT;
    if (set->directory)
        set->lock.target = arena_printf(&set->memory, error, "%s/" LOCK_NAME, directory);
    if (set->lock.target && output_make_directory(directory, error) && make_stage(set, error))
        return set;
    output_set_free(set);
    return NULL;
}

static output_file *add_file(output_set *set, const char *name, texsim_error *error)
{
    if (!path_stays_inside(name)) {
        error_set_in(error, TEXSIM_ERROR_INPUT, set->directory, 0,
                     "the name '%s' would leave this folder", name);
        return NULL;
    }
    output_file *file = arena_new(&set->memory, 1, sizeof *file, error);
    if (!file)
        return NULL;
    file->handle = CLOSED;
    file->target = arena_printf(&set->memory, error, "%s/%s", set->directory, name);
    file->aside = arena_printf(&set->memory, error, "%s/%zu.old", set->stage, set->files.count);
    if (!file->target || !file->aside)
        return NULL;
    if (file_examine(file->target).kind == FILE_DIRECTORY) {
        error_set_in(error, TEXSIM_ERROR_IO, file->target, 0, "a folder is in this file's place");
        return NULL;
    }
    return ARRAY_PUSH(&set->files, file, error) ? file : NULL;
}

static bool open_file(output_file *file, const char *path, int flags, texsim_error *error)
{
    uv_fs_t request;
    int handle = done(uv_fs_open(NULL, &request, path, flags, FILE_MODE, NULL), &request);
    file->handle = MAX(handle, CLOSED);
    return handle >= 0 || FAIL_IO(error, file->target, "write", handle);
}

output_file *output_set_open(output_set *set, const char *name, texsim_error *error)
{
    output_file *file = add_file(set, name, error);
    if (!file)
        return NULL;
    file->staged = arena_printf(&set->memory, error, "%s/%zu.new", set->stage, set->files.count);
    if (file->staged && open_file(file, file->staged, UV_FS_O_WRONLY | UV_FS_O_CREAT, error))
        return file;
    set->files.count--;
    return NULL;
}

bool output_set_drop(output_set *set, const char *name, texsim_error *error)
{
    return add_file(set, name, error) != NULL;
}

static bool write_all(output_file *file, byte_span bytes, texsim_error *error)
{
    for (size_t written = 0; written < bytes.size;) {
        uv_fs_t request;
        uv_buf_t piece =
            uv_buf_init((char *)bytes.data + written, (unsigned)MIN(bytes.size - written, GIB));
        int count = done(uv_fs_write(NULL, &request, file->handle, &piece, 1, -1, NULL), &request);
        if (count <= 0)
            return FAIL_IO(error, file->target, "write", count < 0 ? count : UV_EIO);
        written += (size_t)count;
    }
    return true;
}

static bool flush(output_file *file, texsim_error *error)
{
    byte_span pending = buffer_span(&file->pending);
    file->pending.size = 0;
    return write_all(file, pending, error);
}

bool output_write(output_file *file, const void *data, size_t size, texsim_error *error)
{
    assert(file->handle != CLOSED);
    if (file->pending.size + size > BUFFER_BYTES && !flush(file, error))
        return false;
    if (size > BUFFER_BYTES)
        return write_all(file, (byte_span){data, size}, error);
    buffer_append(&file->pending, data, size);
    return buffer_check(&file->pending, error);
}

static int close_handle(output_file *file)
{
    uv_fs_t request;
    int handle = file->handle;
    file->handle = CLOSED;
    buffer_free(&file->pending);
    return handle == CLOSED ? 0 : done(uv_fs_close(NULL, &request, handle, NULL), &request);
}

/* A network disk may report that it is full only at the close. */
static bool finish_file(output_file *file, texsim_error *error)
{
    if (!buffer_check(&file->pending, error) || !flush(file, error))
        return false;
    int status = close_handle(file);
    return status == 0 || FAIL_IO(error, file->target, "write", status);
}

bool output_set_put(output_set *set, const char *name, byte_span bytes, texsim_error *error)
{
    output_file *file = output_set_open(set, name, error);
    return file && write_all(file, bytes, error) && finish_file(file, error);
}

static bool make_parent(const char *path, texsim_error *error)
{
    char *parent = path_parent(path, error);
    bool ok = parent && output_make_directory(parent, error);
    free(parent);
    return ok;
}

/* The lock is a file that only one process can create, which works on network drives too. It is
 * held only while files are renamed, and grows with each. One that has stopped changing was left by
 * a run that was killed. */
static bool lock_folder(output_set *set, texsim_error *error)
{
    const char *path = set->lock.target;
    file_info last = {0};
    for (unsigned unchanged_ms = 0;; unchanged_ms += LOCK_POLL_MS) {
        uv_fs_t request;
        int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL;
        int status = done(uv_fs_open(NULL, &request, path, flags, FILE_MODE, NULL), &request);
        if (status >= 0) {
            set->lock.handle = status;
            return true;
        }
        /* Windows gives EPERM for a file that is being deleted. */
        bool is_abandoned = unchanged_ms >= LOCK_ABANDONED_MS;
        if (status != UV_EEXIST && (status != UV_EPERM || is_abandoned))
            return FAIL_IO(error, set->directory, "write here", status);

        file_info now = file_examine(path);
        if (now.size != last.size || now.modified != last.modified) {
            last = now;
            unchanged_ms = 0;
        } else if (is_abandoned) {
            status = done(uv_fs_unlink(NULL, &request, path, NULL), &request);
            if (status < 0 && status != UV_ENOENT)
                return FAIL_IO(error, path, "remove this old lock", status);
            unchanged_ms = 0;
        }
        uv_sleep(LOCK_POLL_MS);
    }
}

static void renew_lock(output_set *set)
{
    texsim_error ignored; /* on a full disk, the renames can still succeed */
    write_all(&set->lock, span_of_text("."), &ignored);
}

static void unlock_folder(output_set *set)
{
    uv_fs_t request;
    close_handle(&set->lock);
    done(uv_fs_unlink(NULL, &request, set->lock.target, NULL), &request);
}

static bool swap_files(output_set *set, texsim_error *error)
{
    /* One rename replaces a single file atomically, so it needs no setting aside. */
    bool lone = set->files.count == 1 && set->files.items[0]->staged;
    for (size_t i = set->files.count; !lone && i-- > 0;) {
        output_file *file = set->files.items[i];
        renew_lock(set);
        int status = rename_file(file->target, file->aside);
        file->set_aside = status == 0;
        if (status < 0 && status != UV_ENOENT)
            return FAIL_IO(error, file->target, "replace", status);
    }
    for (size_t i = 0; i < set->files.count; i++) {
        output_file *file = set->files.items[i];
        renew_lock(set);
        int status = file->staged ? rename_file(file->staged, file->target) : 0;
        file->placed = file->staged && status == 0;
        if (status < 0)
            return FAIL_IO(error, file->target, "write", status);
    }
    return true;
}

static void swap_back(output_set *set)
{
    for (size_t i = 0; i < set->files.count; i++) {
        output_file *file = set->files.items[i];
        if (file->placed)
            rename_file(file->target, file->staged);
        /* A predecessor that cannot go back is at least not deleted. */
        if (file->set_aside && rename_file(file->aside, file->target) == 0)
            continue;
        file->set_aside = false;
    }
}

bool output_set_commit(output_set *set, texsim_error *error)
{
    for (size_t i = 0; i < set->files.count; i++) {
        output_file *file = set->files.items[i];
        if (file->staged && (!finish_file(file, error) || !make_parent(file->target, error)))
            return false;
    }
    if (!lock_folder(set, error))
        return false;
    bool ok = swap_files(set, error);
    if (ok)
        set->made_directory = false;
    else
        swap_back(set);
    unlock_folder(set);
    return ok;
}

void output_set_free(output_set *set)
{
    if (!set)
        return;
    uv_fs_t request;
    for (size_t i = 0; i < set->files.count; i++) {
        output_file *file = set->files.items[i];
        close_handle(file);
        if (file->staged)
            done(uv_fs_unlink(NULL, &request, file->staged, NULL), &request);
        if (file->set_aside)
            done(uv_fs_unlink(NULL, &request, file->aside, NULL), &request);
    }
    if (set->stage)
        done(uv_fs_rmdir(NULL, &request, set->stage, NULL), &request);
    if (set->made_directory)
        done(uv_fs_rmdir(NULL, &request, set->directory, NULL), &request);
    free(set->files.items);
    arena_free(&set->memory);
    free(set);
}

static bool put_in_place(const char *path, byte_span bytes, texsim_error *error)
{
    output_file file = {.target = path};
    bool ok = open_file(&file, path, UV_FS_O_WRONLY, error) && write_all(&file, bytes, error) &&
              finish_file(&file, error);
    close_handle(&file);
    return ok;
}

bool output_put(const char *path, byte_span bytes, texsim_error *error)
{
    file_kind kind = file_examine(path).kind;
    if (kind == FILE_SPECIAL)
        return put_in_place(path, bytes, error);
    if (kind == FILE_DIRECTORY || !*path_name(path))
        return FAIL_IN(error, TEXSIM_ERROR_IO, path, 0, "this is a folder; name a file");

    /* Through a link, it is the file behind it that is replaced. */
    char *target = kind == FILE_REGULAR ? path_resolve(path, error) : text_copy(path, error);
    char *parent = target ? path_parent(target, error) : NULL;
    output_set *set = parent ? output_set_create(parent, error) : NULL;
    bool ok = set && output_set_put(set, path_name(target), bytes, error) &&
              output_set_commit(set, error);
    output_set_free(set);
    free(parent);
    free(target);
    return ok;
}
