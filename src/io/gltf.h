/* A glTF or GLB file: its JSON, the files and bytes that it refers to, and its accessors. */
#ifndef IO_GLTF_H
#define IO_GLTF_H

#include "base/arena.h"
#include "base/array.h"
#include "base/limits.h"
#include "io/json.h"

/* Of the file itself, and of its other buffers together. */
#define LIMIT_GLTF_BYTES (4 * GIB)

#define GLTF_NONE SIZE_MAX
#define GLTF_EXPORT_AGAIN "; export the file again"

/* Starts zeroed, and is closed whether or not it opened. */
typedef struct gltf_file {
    const char *path;
    json_t *json;
    byte_span binary;               /* a GLB's own buffer */
    uint64_t binary_at;             /* its offset in the file */
    struct gltf_buffer *buffers;    /* one for each entry of "buffers", read when first needed */
    ARRAY(const char *) files_read; /* the paths of those that are files */
    uint64_t loaded_bytes;
    arena memory; /* for whatever must last until the file is closed */
} gltf_file;

/* `path` and `bytes` must outlive the file. */
bool gltf_open(gltf_file *gltf, const char *path, byte_span bytes, texsim_error *error);
void gltf_close(gltf_file *gltf);

/* JSON has one kind of number, so 24.0 is an index too. GLTF_NONE if it is absent, negative or a
 * fraction. */
size_t gltf_index(const json_t *number);
/* The item of a top-level list, such as "nodes", that `index` names. */
const json_t *gltf_item(const gltf_file *gltf, const char *list, const json_t *index,
                        texsim_error *error);
/* NULL if the object lacks it. */
const json_t *gltf_extension(const json_t *object, const char *name);
/* "" if the object has none. */
const char *gltf_name(const json_t *object);
/* A list of exactly `count` numbers. They are left alone if the object lacks the key. */
bool gltf_read_numbers(const json_t *object, const char *key, double *numbers, size_t count,
                       texsim_error *error);

/* URIs. */

bool gltf_uri_is_data(const char *uri);
/* Replaces the content of `out` with the bytes of "data:...;base64,...". */
bool gltf_decode_data(const char *uri, buffer *out, texsim_error *error);

/* A file that a glTF file refers to. Both last until that is closed. */
typedef struct gltf_link {
    const char *relative; /* to the glTF file's folder */
    const char *path;     /* to open */
} gltf_link;

/* Refuses a URI that leads outside the folder, through a link too, or to a network. The file need
 * not exist. */
bool gltf_follow_uri(gltf_file *gltf, const char *uri, gltf_link *link, texsim_error *error);

/* Buffer views. */

typedef struct gltf_view {
    byte_span bytes;
    const char *file; /* that holds them, relative to the folder; NULL if they are in a data URI */
    uint64_t offset;  /* in that file */
    uint64_t stride;  /* 0 if elements are packed */
} gltf_view;

bool gltf_read_view(gltf_file *gltf, const json_t *index, gltf_view *view, texsim_error *error);

/* Accessors. */

typedef enum gltf_component {
    GLTF_I8 = 5120,
    GLTF_U8,
    GLTF_I16,
    GLTF_U16,
    GLTF_U32 = 5125,
    GLTF_F32
} gltf_component;

static inline bool gltf_is_unsigned(size_t component)
{
    return component == GLTF_U8 || component == GLTF_U16 || component == GLTF_U32;
}

typedef struct gltf_accessor {
    const json_t *json;
    size_t count; /* of elements */
    size_t width; /* numbers in each */
    gltf_component component;
    bool normalized;
    bool is_compressed; /* by meshopt, so it cannot be loaded */
    /* Once loaded, all `count` elements lie within `elements`. */
    byte_span elements;
    size_t stride;
} gltf_accessor;

/* Reads the JSON alone, and refuses elements of another `width`. */
bool gltf_find_accessor(const gltf_file *gltf, const json_t *index, size_t width,
                        gltf_accessor *accessor, texsim_error *error);
/* Finds the elements, with any sparse ones in place. They last until the file is closed. */
bool gltf_load_accessor(gltf_file *gltf, gltf_accessor *accessor, texsim_error *error);

/* What a stored number stands for: a share of its type's range, if the accessor is normalized. */
double gltf_normalize(const gltf_accessor *accessor, double stored);
/* The `width` numbers of one element of a loaded accessor. They need not be finite. */
void gltf_element(const gltf_accessor *accessor, size_t index, double *numbers);
/* The same for an accessor of unsigned indices. */
uint32_t gltf_index_element(const gltf_accessor *accessor, size_t index);

#endif
