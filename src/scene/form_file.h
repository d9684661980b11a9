/* Where a form's stored bytes are: a whole file, or a range of an archive. */
#ifndef SCENE_FORM_FILE_H
#define SCENE_FORM_FILE_H

#include "io/file.h"
#include "scene/payload.h"
#include "texsim/scene.h"

typedef struct form_file {
    file_input input;
    uint64_t offset;
    size_t size;
} form_file;

/* The form must have a file. Its path is left in `path`, as text, until that is next used; a reused
 * `path` stops allocating. */
bool form_file_open(form_file *file, const char *root, const texsim_form *form, buffer *path,
                    texsim_error *error);
void form_file_close(form_file *file);

/* `at` counts from the start of the form. Several threads may read at once. */
bool form_file_read(form_file *file, size_t at, void *data, size_t size, texsim_error *error);

/* Has an error in the form's content name its file, and its place in an archive. */
void form_file_blame(const form_file *file, texsim_error *error);
#define FAIL_FROM_FORM(error, file) (form_file_blame(file, error), false)

payload form_payload(const texsim_scene *scene, uint32_t asset, texsim_level level);

#endif
