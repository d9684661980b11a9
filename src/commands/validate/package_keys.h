/* Decoding one package for the names and content keys of its textures. */
#ifndef COMMANDS_VALIDATE_PACKAGE_KEYS_H
#define COMMANDS_VALIDATE_PACKAGE_KEYS_H

#include "scene/form_reader.h"

/* One thread's memory. It starts zeroed. */
typedef struct package_reader {
    form_reader *forms;
    buffer pixels;
} package_reader;

/* Appends each texture's name and key, both ending in a NUL. */
bool package_keys_read(package_reader *r, const texsim_scene *scene, uint32_t asset,
                       texsim_level form, buffer *out, texsim_error *error);
void package_reader_free(package_reader *r);

/* Whether a form's keys depend on the file of the low form too. */
bool package_keys_need_low_form(const texsim_scene *scene, texsim_level form);

#endif
