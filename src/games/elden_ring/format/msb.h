/* MSB, the layout of one map: which models stand where. */
#ifndef GAMES_ELDEN_RING_FORMAT_MSB_H
#define GAMES_ELDEN_RING_FORMAT_MSB_H

#include "base/arena.h"
#include "base/geometry.h"
#include "base/reader.h"

typedef enum msb_kind { MSB_OTHER, MSB_MAP_PIECE, MSB_ASSET } msb_kind;

typedef struct msb_model {
    const char *name;
    msb_kind kind;
} msb_model;

typedef struct msb_part {
    const char *name;
    uint32_t model; /* an index; the model's kind is the part's */
    bool has_draw_param;
    uint16_t draw_param;
    float position[3], rotation[3], scale[3]; /* rotation in degrees */
} msb_part;

/* Starts zeroed, and is freed whether or not parsing succeeded. */
typedef struct msb {
    const msb_model *models;
    const msb_part *parts; /* the map pieces and assets of the released game, in the file's order */
    uint32_t model_count, part_count;
    bool is_nightreign;
    arena memory;
} msb;

bool msb_parse(byte_span bytes, msb *layout, texsim_error *error);
void msb_free(msb *layout);

/* `out` must be empty. */
bool msb_write(const msb *layout, buffer *out, texsim_error *error);

/* A part's origin and its axis-aligned bounding box, after its map is moved by `offset`.
 * Both are rounded to 0.1 mm, which keeps tables short and hides the last bit of sin and cos. */
texsim_vec3 msb_part_origin(const msb_part *part, texsim_vec3 offset);
texsim_box msb_part_box(const msb_part *part, const texsim_box *model_box, texsim_vec3 offset);

/* How parts and a model's nodes are placed: scaled, turned about X, Z and Y in that order, and then
 * moved. */
affine_map game_transform(const float position[3], const float rotation[3], double radians_per_unit,
                          const float scale[3]);
void game_read_triple(reader *r, float values[3]);

#endif
