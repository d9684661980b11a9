/* One form at a time, on the calling thread. */
#include "scene/form_reader.h"

#include "base/error.h"
#include "scene/form_file.h"

#include <stdlib.h>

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
