/* The capture table, as it was read: nothing here refers to a scene. */
#ifndef COMMANDS_VALIDATE_CAPTURE_H
#define COMMANDS_VALIDATE_CAPTURE_H

#include "base/arena.h"
#include "base/array.h"
#include "base/bytes.h"
#include "texsim/validate.h"

#define LIMIT_CAPTURE_ROWS 10000000

/* Beside the two values of texsim_level. */
#define FORM_UNKNOWN (-1)

/* What rows say of a texture. Each text is "" if it is not given. */
typedef struct capture_texture {
    const char *asset, *name, *key;
    int form;
} capture_texture;

typedef struct capture_row {
    uint64_t line;
    uint32_t frame, texture; /* indices */
    uint32_t batch;
    texsim_camera camera;
    double time;          /* NAN if not given */
    const char *instance; /* "" if not given */
    texsim_vec3 origin;   /* NAN if not given */
} capture_row;

struct texsim_capture {
    const char *path;
    ARRAY(const char *) frames; /* the distinct values of the `capture` column */
    ARRAY(capture_texture) textures;
    ARRAY(capture_row) rows;
    arena text;
};

/* `name` stands for the file in messages. */
texsim_capture *capture_parse(byte_span text, const char *name, texsim_error *error);

#endif
