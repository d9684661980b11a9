/* Opens a form's file, checks its range against the file's size, and reads it. */
#include "scene/form_reader.h"

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "codec/frame.h"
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
                       " at offset %" PRIu64
                       "; it is cut short or has changed, so import the scene again",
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

typedef struct prober {
    form_file file;
    payload form;
    decompressor decompressor;
    buffer stored, decoded;
} prober;

static bool read_start(prober *p, size_t size, texsim_error *error)
{
    return buffer_resize(&p->stored, MIN(size, p->file.size), error) &&
           form_file_read(&p->file, 0, p->stored.data, p->stored.size, error);
}

/* A form that does not decode keeps its header's size, and a replay counts it as a failed file. */
static bool look_inside(prober *p, payload_header *header, texsim_error *error)
{
    payload_content content;
    if (!read_start(p, p->file.size, error) ||
        !payload_decode(&p->form, buffer_span(&p->stored), &p->decompressor, &p->decoded, &content,
                        error))
        return error->code != TEXSIM_ERROR_MEMORY;
    header->bytes = content.resident.size;
    return true;
}

static bool probe_open_file(prober *p, form_probe *probe, texsim_error *error)
{
    const payload_reader *game = p->form.reader;
    size_t head_size = game->head_size[p->form.level];
    if (!read_start(p, MAX(head_size, FRAME_MAGIC_SIZE), error))
        return false;
    byte_span start = buffer_span(&p->stored);
    uint64_t size = p->file.size;
    texsim_codec frame = frame_codec(start);
    if (frame != TEXSIM_CODEC_NONE) {
        if (!read_start(p, p->file.size, error) ||
            !frame_decode(&p->decompressor, buffer_span(&p->stored), &p->decoded, error))
            return false;
        start = buffer_span(&p->decoded);
        size = start.size;
    }
    payload_header header = {.bytes = size};
    REQUIRE(head_size == 0 || size > 0, error, 0, "the file is empty");
    if ((head_size > 0 && !game->read_header(start, size, &header, error)) ||
        (header.may_be_wrapped && !look_inside(p, &header, error)))
        return false;
    if (frame != TEXSIM_CODEC_NONE)
        header.codec = frame;
    probe->outcome = head_size > 0 || frame != TEXSIM_CODEC_NONE ? PROBE_READ : PROBE_BARE;
    probe->stored = p->file.size;
    probe->header = header;
    return true;
}

void form_probe_file(const char *root, const texsim_form *form, const payload_reader *game,
                     texsim_level level, form_probe *probe)
{
    buffer path = {0};
    prober p = {.form = {.reader = game, .level = level}};
    probe->outcome = PROBE_FAILED;
    if (form_file_open(&p.file, root, form, &path, &probe->error)) {
        if (!probe_open_file(&p, probe, &probe->error))
            form_file_blame(&p.file, &probe->error);
        form_file_close(&p.file);
    }
    decompressor_free(&p.decompressor);
    buffer_free(&p.stored);
    buffer_free(&p.decoded);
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
