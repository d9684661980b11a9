/* A scene: the table of assets, models, draw parameters and instances. */
#ifndef TEXSIM_SCENE_H
#define TEXSIM_SCENE_H

#include "texsim/codec.h"
#include "texsim/error.h"
#include "texsim/geometry.h"
#include "texsim/monitor.h"

TEXSIM_BEGIN

/* Names a form of an asset, and the level that wants it. */
typedef enum texsim_level { TEXSIM_FULL = 0, TEXSIM_LOW = 1 } texsim_level;

typedef enum texsim_pin { TEXSIM_PIN_NONE, TEXSIM_PIN_FULL, TEXSIM_PIN_LOW } texsim_pin;

typedef struct texsim_form {
    bool exists;
    uint64_t bytes;  /* in memory */
    uint64_t stored; /* read from disk */
    texsim_codec codec;
    const char *file; /* relative to the scene's root, or absolute; NULL for numbers alone */
    uint64_t offset;  /* of the form within its file */
    uint64_t length;  /* of the form within its file; 0 means to the end */
} texsim_form;

typedef struct texsim_asset {
    const char *name;
    texsim_form forms[2]; /* by texsim_level; a lone form is always the low one */
    uint32_t low_width;   /* texels across the low form's top mip; 0 if not known */
    texsim_pin pin;
} texsim_asset;

typedef struct texsim_slot {
    uint32_t asset;
    const char *texture; /* NULL if not named */
    double span;         /* metres that one repeat covers; 0 means the box's longest side */
} texsim_slot;

typedef struct texsim_model {
    const char *name;
    const texsim_slot *slots;
    uint32_t slot_count;
} texsim_model;

typedef struct texsim_draw_param {
    int64_t id;
    double border, play, scale; /* B, P and s */
    double draw_distance;       /* INFINITY if none */
} texsim_draw_param;

typedef struct texsim_instance {
    const char *name;
    uint32_t model;
    uint32_t draw_param; /* an index, or TEXSIM_NONE */
    texsim_box box;
    texsim_vec3 origin; /* NAN if not known */
    double range;       /* INFINITY if none */
} texsim_instance;

/* Which of a game's coordinate frames the scene is in, where an import recorded it. */
typedef struct texsim_placement {
    uint32_t area;        /* TEXSIM_NONE if not recorded */
    const char *frame;    /* "world", or the map whose own frame is kept; NULL if not recorded */
    bool in_world;        /* whether `to_world` is known */
    texsim_vec3 to_world; /* added to a scene position, gives the area's open-world position */
} texsim_placement;

/* The library allocates a scene and owns all that it points to. Read it freely, from any number of
 * threads; change it only through the functions below. Rows keep the order of their tables. */
typedef struct texsim_scene {
    const char *game;
    const char *directory; /* the folder it was loaded from; NULL if built in memory */
    const char *root;      /* where asset files are, as a path that can be opened */
    texsim_placement placement;
    const texsim_asset *assets;
    const texsim_model *models;
    const texsim_draw_param *draw_params;
    const texsim_instance *instances;
    uint32_t asset_count, model_count, draw_param_count, instance_count;
    texsim_box bounds; /* of all instances */
} texsim_scene;

/* `root` overrides that of scene.json, and may be NULL. */
TEXSIM_API texsim_scene *texsim_scene_load(const char *directory, const char *root,
                                           const texsim_monitor *monitor, texsim_error *error);
TEXSIM_API bool texsim_scene_save(const texsim_scene *scene, const char *directory,
                                  texsim_error *error);
TEXSIM_API void texsim_scene_free(texsim_scene *scene);

/* Building in memory. Each call checks and copies its row, whose index is the count before the
 * call, and may move the scene's arrays. A row can refer only to rows added before it. */
TEXSIM_API texsim_scene *texsim_scene_create(const char *game, const char *root,
                                             texsim_error *error);
TEXSIM_API bool texsim_scene_add_asset(texsim_scene *scene, const texsim_asset *asset,
                                       texsim_error *error);
TEXSIM_API bool texsim_scene_add_model(texsim_scene *scene, const texsim_model *model,
                                       texsim_error *error);
/* Replaces the row of the same id, or adds one. */
TEXSIM_API bool texsim_scene_set_draw_param(texsim_scene *scene, const texsim_draw_param *row,
                                            texsim_error *error);
TEXSIM_API bool texsim_scene_add_instance(texsim_scene *scene, const texsim_instance *instance,
                                          texsim_error *error);
TEXSIM_API bool texsim_scene_set_placement(texsim_scene *scene, const texsim_placement *placement,
                                           texsim_error *error);

/* Each gives an index or TEXSIM_NONE. Names match without regard to ASCII case. */
TEXSIM_API uint32_t texsim_scene_find_asset(const texsim_scene *scene, const char *name);
TEXSIM_API uint32_t texsim_scene_find_model(const texsim_scene *scene, const char *name);
TEXSIM_API uint32_t texsim_scene_find_draw_param(const texsim_scene *scene, int64_t id);
TEXSIM_API uint32_t texsim_scene_find_instance(const texsim_scene *scene, const char *name);

TEXSIM_END
#endif
