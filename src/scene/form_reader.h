/* Reading a form of an asset from its file: a whole file, or a range of an archive. */
#ifndef SCENE_FORM_READER_H
#define SCENE_FORM_READER_H

#include "io/file.h"
#include "scene/payload.h"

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

/* Adds the file, and the place in an archive, to an error in the form's content. */
void form_file_blame(const form_file *file, texsim_error *error);
#define FAIL_FROM_FORM(error, file) (form_file_blame(file, error), false)

/* Fills in `probe` from the size and the header of a form that has a file. The form is
 * decoded only if that is the one way to learn its size. */
void form_probe_file(const char *root, const texsim_form *form, const payload_reader *game,
                     texsim_level level, form_probe *probe);

/* It keeps its memory from one form to the next. For one thread at a time. */
typedef struct form_reader form_reader;

/* The scene must outlive the reader. */
form_reader *form_reader_create(const texsim_scene *scene, texsim_error *error);
void form_reader_free(form_reader *r);

/* The form must have a file, which a failure names. `content` lasts until the next call, and is
 * the `file` of a payload_content. */
bool form_reader_read(form_reader *r, uint32_t asset, texsim_level form, byte_span *content,
                      texsim_error *error);

#endif
