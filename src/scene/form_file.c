/* Opening a form's file, and holding its range to the file's size. */
#include "scene/form_file.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "io/path.h"

#include <inttypes.h>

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
    const char *text = join_path(path, root, form->file, error);
    return text && find_range(file, text, form, error) && file_open(&file->input, text, error);
}

void form_file_close(form_file *file)
{
    file_close(&file->input);
}

bool form_file_read(form_file *file, size_t at, void *data, size_t size, texsim_error *error)
{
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

payload form_payload(const texsim_scene *scene, uint32_t asset, texsim_level level)
{
    const texsim_form *form = &scene->assets[asset].forms[level];
    return (payload){payload_kind_of(scene->game, level == TEXSIM_FULL), form->codec, form->bytes};
}
