/* Reading a form of an asset from its file, decoded and checked. */
#ifndef SCENE_FORM_READER_H
#define SCENE_FORM_READER_H

#include "base/bytes.h"
#include "texsim/scene.h"

/* It keeps its memory from one form to the next. For one thread at a time. */
typedef struct form_reader form_reader;

/* The scene must outlive the reader. */
form_reader *form_reader_create(const texsim_scene *scene, texsim_error *error);
void form_reader_free(form_reader *r);

/* The form must have a file, which a failure names. `content` lasts until the next call, and is a
 * TPF, a whole SD .texture file, the pixels of an HD stream or, for other games, the form's bytes
 * with its codec undone. */
bool form_reader_read(form_reader *r, uint32_t asset, texsim_level form, byte_span *content,
                      texsim_error *error);

#endif
