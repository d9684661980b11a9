/* A glTF or GLB file: its JSON, and the numbers that its accessors stand for. */
#ifndef IO_GLTF_H
#define IO_GLTF_H

#include "base/arena.h"
#include "io/json.h"

#define LIMIT_GLTF_NUMBERS 32000000 /* in all the accessors that are read from one file */

/* Starts zeroed, and is closed whether or not it opened. */
typedef struct gltf_file {
    const char *path;
    json_t *json;
    byte_span binary; /* a GLB's own buffer */
    buffer loaded;    /* the buffer that was last read from a URI */
    const json_t *loaded_from;
    arena numbers;
    size_t number_count;
} gltf_file;

bool gltf_open(gltf_file *gltf, const char *path, byte_span bytes, texsim_error *error);
void gltf_close(gltf_file *gltf);

/* The item of a top-level list, such as "nodes", that `index` names. */
const json_t *gltf_item(const gltf_file *gltf, const char *list, const json_t *index,
                        texsim_error *error);

/* An accessor's elements, each of `width` finite numbers. They last until the file is closed. */
bool gltf_read_accessor(gltf_file *gltf, const json_t *index, size_t width, const double **numbers,
                        size_t *count, texsim_error *error);

#endif
