/* Opens a form's file, checks its range against the file's size, and reads it. */
#include "scene/form_reader.h"

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "io/path.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

static const char *join_path(buffer *path, const char *root, const char *name, texsim_error *error)
{
    path->size = 0;
    if (root && !path_is_absolute(name)) {
        buffer_text(path, root);
        buffer_u8(path, '/');
    }
    buffer_text(path, name);
    buffer_u8(path, 0);
    return buffer_check(path, error) ? (const char *)path->data : NULL;
}

/* Before it is opened, since opening a pipe would wait for a writer. */
static bool find_range(form_file *file, const char *path, const texsim_form *form,
                       texsim_error *error)
{
    file_info info = file_examine(path);
    if (info.kind == FILE_ABSENT)
        return FAIL_IN(error, TEXSIM_ERROR_IO, path, 0,
                       "the file is missing; check the scene's root, or give --root");
    if (info.kind != FILE_REGULAR)
        return FAIL_IN(error, TEXSIM_ERROR_IO, path, 0, "this is not an ordinary file");
    if (form->offset > info.size || form->length > info.size - form->offset)
        return FAIL_IN(error, TEXSIM_ERROR_INPUT, path, 0,
                       "the file has %" PRIu64 " bytes, but the scene expects %" PRIu64
                       " at offset %" PRIu64 "; import the scene again",
                       info.size, form->length, form->offset);
    uint64_t size = form->length ? form->length : info.size - form->offset;
    if (size > LIMIT_DECODED_BYTES)
        return FAIL_IN(error, TEXSIM_ERROR_LIMIT, path, 0, "the file is over the limit of %s",
                       number_format_bytes((double)LIMIT_DECODED_BYTES).text);
    file->offset = form->offset;
    file->size = (size_t)size;
    return true;
}

bool form_file_open(form_file *file, const char *root, const texsim_form *form, buffer *path,
                    texsim_error *error)
{
    assert(form->file);
    const char *text = join_path(path, root, form->file, error);
    return text && find_range(file, text, form, error) && file_open(&file->input, text, error);
}

void form_file_close(form_file *file)
{
    file_close(&file->input);
}

bool form_file_read(form_file *file, size_t at, void *data, size_t size, texsim_error *error)
{
    assert(at <= file->size && size <= file->size - at);
    size_t got;
    if (!file_read_into(&file->input, (int64_t)(file->offset + at), data, size, &got, error))
        return false;
    return got == size || FAIL_IN(error, TEXSIM_ERROR_IO, file->input.path, 0,
                                  "the file shrank while it was being read");
}

void form_file_blame(const form_file *file, texsim_error *error)
{
    if (file->offset > 0 && error->code != TEXSIM_ERROR_MEMORY)
        error_add_context(error, "in the entry at offset %" PRIu64, file->offset);
    error_name_file(error, file->input.path);
}

static bool read_header(form_file *file, const payload_reader *game, texsim_level level,
                        payload_header *header, texsim_error *error)
{
    *header = (payload_header){.bytes = file->size};
    if (game->head_size[level] == 0)
        return true;
    buffer head = {0};
    bool ok = buffer_resize(&head, MIN(file->size, game->head_size[level]), error) &&
              form_file_read(file, 0, head.data, head.size, error) &&
              (game->read_header(buffer_span(&head), file->size, header, error) ||
               FAIL_FROM_FORM(error, file));
    buffer_free(&head);
    return ok;
}

void form_probe_file(const char *root, const texsim_form *form, const payload_reader *game,
                     texsim_level level, form_probe *probe)
{
    buffer path = {0};
    form_file file;
    payload_header header;
    probe->outcome = PROBE_FAILED;
    if (form_file_open(&file, root, form, &path, &probe->error)) {
        if (read_header(&file, game, level, &header, &probe->error))
            *probe = (form_probe){PROBE_READ, file.size, header, {0}};
        form_file_close(&file);
    }
    buffer_free(&path);
}

struct form_reader {
    const texsim_scene *scene;
    buffer path, stored, decoded;
    decompressor decompressor;
};

form_reader *form_reader_create(const texsim_scene *scene, texsim_error *error)
{
    form_reader *r = array_new(1, sizeof *r, error);
    if (r)
        r->scene = scene;
    return r;
}

void form_reader_free(form_reader *r)
{
    if (!r)
        return;
    buffer_free(&r->path);
    buffer_free(&r->stored);
    buffer_free(&r->decoded);
    decompressor_free(&r->decompressor);
    free(r);
}

bool form_reader_read(form_reader *r, uint32_t asset, texsim_level form, byte_span *content,
                      texsim_error *error)
{
    const texsim_asset *row = &r->scene->assets[asset];
    if (!row->forms[form].file)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "the scene names no file for this form of asset '%s'", row->name);
    form_file file;
    if (!form_file_open(&file, r->scene->root, &row->forms[form], &r->path, error))
        return false;
    payload p = form_payload(r->scene, asset, form);
    payload_content decoded;
    bool ok = buffer_resize(&r->stored, file.size, error) &&
              form_file_read(&file, 0, r->stored.data, file.size, error) &&
              (payload_decode(&p, buffer_span(&r->stored), &r->decompressor, &r->decoded, &decoded,
                              error) ||
               FAIL_FROM_FORM(error, &file));
    form_file_close(&file);
    if (ok)
        *content = decoded.file;
    return ok;
}
