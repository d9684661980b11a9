/* A scene: the table of assets, models, draw parameters and instances. */
#ifndef TEXSIM_SCENE_H
#define TEXSIM_SCENE_H

#include "texsim/codec.h"
#include "texsim/error.h"
#include "texsim/geometry.h"
#include "texsim/monitor.h"

TEXSIM_BEGIN

/* Names a form of an asset, and the level that wants it. Level 0 is the sharp one. */
typedef enum texsim_level { TEXSIM_FULL = 0, TEXSIM_LOW = 1 } texsim_level;

/* Whether an asset's slots ignore the level, and always want the full or the low form. */
typedef enum texsim_pin { TEXSIM_PIN_NONE, TEXSIM_PIN_FULL, TEXSIM_PIN_LOW } texsim_pin;

/* The part of an asset that loads as one piece. */
typedef struct texsim_form {
    /* The asset has this form. A file, or bytes above 0, imply it. */
    bool exists;
    /* Bytes that it takes in memory. */
    uint64_t bytes;
    /* Bytes that are read from disk. */
    uint64_t stored;
    /* Picks the modelled decode speed. Default TEXSIM_CODEC_NONE. */
    texsim_codec codec;
    /* Relative to the scene's root, or absolute. Default NULL: nothing is really decoded. */
    const char *file;
    /* Bytes of the file that come before the form. Default 0. */
    uint64_t offset;
    /* Bytes of the file that hold the form. Default 0: all up to its end. */
    uint64_t length;
} texsim_form;

/* One unit of streaming, such as a package of textures. */
typedef struct texsim_asset {
    /* Unique among the assets. */
    const char *name;
    /* By texsim_level. A lone form is always the low one. */
    texsim_form forms[2];
    /* Texels across the low form's top mip. Default 0: not known. */
    uint32_t low_width;
    /* Default TEXSIM_PIN_NONE. */
    texsim_pin pin;
} texsim_asset;

/* One texture that a model draws with. */
typedef struct texsim_slot {
    /* The index of the asset that holds it. */
    uint32_t asset;
    /* Its name within the asset. Default NULL: not named. */
    const char *texture;
    /* Metres that one repeat of it covers. Default 0: the longest side of the instance's box. */
    double span;
} texsim_slot;

/* A list of slots, which many instances may share. */
typedef struct texsim_model {
    /* Unique among the models. */
    const char *name;
    /* Its slots, and how many there are. A model may have none. */
    const texsim_slot *slots;
    uint32_t slot_count;
} texsim_model;

/* A row of draw parameters, which many instances may share. */
typedef struct texsim_draw_param {
    /* Unique among the rows. */
    int64_t id;
    /* B, the metres at which levels switch; P, the metres of hysteresis on each side of B; and s,
     * which multiplies both. Set s to 1, since with 0 nothing turns full. */
    double border, play, scale;
    /* Metres within which its instances are active. Set it to INFINITY for no limit. */
    double draw_distance;
} texsim_draw_param;

/* A model, placed in the world. */
typedef struct texsim_instance {
    /* Unique among the instances. */
    const char *name;
    /* The index of its model. */
    uint32_t model;
    /* The index of its row of draw parameters, or TEXSIM_NONE. */
    uint32_t draw_param;
    /* Its bounds in the world. */
    texsim_box box;
    /* Where the game places it, by which a capture finds it; NAN if not known. */
    texsim_vec3 origin;
    /* Metres within which it is active. Set it to INFINITY for no limit: with 0 it never is. */
    double range;
} texsim_instance;

/* The shape of a texture in one form. */
typedef struct texsim_texture_form {
    /* Texels across the top mip. */
    uint32_t width, height;
    /* How many mips it has, the top one included. */
    uint32_t mips;
    /* The pixel format, as `inspect` prints it: "BC1", "BC7", "RGBA8". */
    const char *format;
} texsim_texture_form;

/* One texture of an asset. Sharpness is measured on the slots that have one. */
typedef struct texsim_texture {
    /* The index of its asset. */
    uint32_t asset;
    /* Unique within the asset. Default NULL: not named. */
    const char *name;
    /* By texsim_level. The full form is required. What the low form leaves at 0 is filled in as
     * the part of the same chain that starts at a quarter of each side. In an asset with only one
     * form, the full shape is the one that is drawn. */
    texsim_texture_form forms[2];
    TEXSIM_RESERVED(4);
} texsim_texture;

/* A named point, by which people know a part of the scene. */
typedef struct texsim_landmark {
    /* Several landmarks may share a name. */
    const char *name;
    /* In the scene's frame, on the ground. */
    texsim_vec3 position;
} texsim_landmark;

/* What a scene leaves out. Every result carries it. */
typedef struct texsim_incomplete {
    /* Instances whose model was missing, and that stand there without textures. */
    uint64_t stand_ins;
    /* Models, and packages of textures, that the install lacked. */
    uint64_t missing_models, missing_packages;
    /* All the packages that the models name, found or not. */
    uint64_t named_packages;
    /* Forms whose file was named, and whose size could not be had. */
    uint64_t unmeasured_forms;
    /* A mod's files that stand for something the scene uses, and that were not counted. */
    uint64_t ignored_mod_files;
    /* Layouts that could not be read, and materials that the install lacked. */
    uint64_t missing_maps, missing_materials;
    TEXSIM_RESERVED(8);
} texsim_incomplete;

/* Whether a memory figure is only "at least", so that nothing can be said to fit. A whole game
 * lacks a few packages, so those count only above 5 % of the ones named. */
TEXSIM_API bool texsim_incomplete_lowers_memory(const texsim_incomplete *incomplete);
/* Whether the user's own files were not counted, so that no limit can be called met. */
TEXSIM_API bool texsim_incomplete_fails_limits(const texsim_incomplete *incomplete);

/* Which of a game's coordinate frames the scene is in, where an import recorded it. */
typedef struct texsim_placement {
    /* The number of the game's open world; TEXSIM_NONE if not recorded. */
    uint32_t area;
    /* "world", or the map whose own frame is kept; NULL if not recorded. */
    const char *frame;
    /* Whether `to_world` is known. */
    bool in_world;
    /* Added to a position in the scene, gives its position in the open world. */
    texsim_vec3 to_world;
} texsim_placement;

/* The library allocates a scene and owns all that it points to. Read it freely, from any number of
 * threads; change it only through the functions below. */
typedef struct texsim_scene {
    /* The game's name. That of a built-in game is in lower case, however it was given. */
    const char *game;
    /* The folder that it was loaded from; NULL if it was built in memory. */
    const char *directory;
    /* Where the assets' files are, as a path that can be opened. */
    const char *root;
    /* Its coordinate frame. */
    texsim_placement placement;
    /* The four tables, each in the order that its rows were added. */
    const texsim_asset *assets;
    const texsim_model *models;
    const texsim_draw_param *draw_params;
    const texsim_instance *instances;
    /* How many rows each has. */
    uint32_t asset_count, model_count, draw_param_count, instance_count;
    /* The box round all instances. */
    texsim_box bounds;
    /* What it leaves out. */
    texsim_incomplete incomplete;
    /* Sentences that every result shows, and how many there are. */
    const char *const *notes;
    size_t note_count;
    /* The textures whose sizes are known, and how many there are. */
    const texsim_texture *textures;
    uint32_t texture_count;
    /* The file whose draw parameters were laid over the scene's; NULL if none was. */
    const char *draw_params_file;
    /* Its named points, and how many there are. */
    const texsim_landmark *landmarks;
    size_t landmark_count;
} texsim_scene;

/* Reads a scene's folder. `root` replaces that of scene.json, and may be NULL. */
TEXSIM_API texsim_scene *texsim_scene_load(const char *directory, const char *root,
                                           const texsim_monitor *monitor, texsim_error *error);
/* Writes a scene's folder, whole or not at all. */
TEXSIM_API bool texsim_scene_save(const texsim_scene *scene, const char *directory,
                                  texsim_error *error);
/* Frees a scene. */
TEXSIM_API void texsim_scene_free(texsim_scene *scene);

/* An empty scene, to build in memory. `root` is where its files are; NULL means ".".
 *
 * Each call below checks and copies its row, whose index is the count before the call, and may move
 * the scene's arrays. A row can refer only to rows added before it. */
TEXSIM_API texsim_scene *texsim_scene_create(const char *game, const char *root,
                                             texsim_error *error);
/* Adds an asset, which needs at least one form. */
TEXSIM_API bool texsim_scene_add_asset(texsim_scene *scene, const texsim_asset *asset,
                                       texsim_error *error);
/* Adds a model and its slots. */
TEXSIM_API bool texsim_scene_add_model(texsim_scene *scene, const texsim_model *model,
                                       texsim_error *error);
/* Replaces the row of the same id, or adds one. */
TEXSIM_API bool texsim_scene_set_draw_param(texsim_scene *scene, const texsim_draw_param *row,
                                            texsim_error *error);
/* Adds an instance. */
TEXSIM_API bool texsim_scene_add_instance(texsim_scene *scene, const texsim_instance *instance,
                                          texsim_error *error);
/* Adds the size of a texture. */
TEXSIM_API bool texsim_scene_add_texture(texsim_scene *scene, const texsim_texture *texture,
                                         texsim_error *error);
/* Sets what an instance's stated spans are multiplied by, which is above 0. Default 1. */
TEXSIM_API bool texsim_scene_set_span_scale(texsim_scene *scene, uint32_t instance, double scale,
                                            texsim_error *error);
/* Records the name of the mod that an asset's files come from. Default NULL: the game's own. */
TEXSIM_API bool texsim_scene_set_asset_mod(texsim_scene *scene, uint32_t asset, const char *mod,
                                           texsim_error *error);
/* Records what the scene leaves out, in place of what it had. */
TEXSIM_API void texsim_scene_set_incomplete(texsim_scene *scene,
                                            const texsim_incomplete *incomplete);
/* Adds a sentence for every result to show, unless the scene has it already. */
TEXSIM_API bool texsim_scene_add_note(texsim_scene *scene, const char *text, texsim_error *error);
/* Records the scene's named points, in place of those that it had. */
TEXSIM_API bool texsim_scene_set_landmarks(texsim_scene *scene, const texsim_landmark *landmarks,
                                           size_t count, texsim_error *error);
/* Records the scene's coordinate frame. */
TEXSIM_API bool texsim_scene_set_placement(texsim_scene *scene, const texsim_placement *placement,
                                           texsim_error *error);

/* Each gives the row's index, or TEXSIM_NONE. Names match without regard to ASCII case. */
TEXSIM_API uint32_t texsim_scene_find_asset(const texsim_scene *scene, const char *name);
TEXSIM_API uint32_t texsim_scene_find_model(const texsim_scene *scene, const char *name);
TEXSIM_API uint32_t texsim_scene_find_draw_param(const texsim_scene *scene, int64_t id);
TEXSIM_API uint32_t texsim_scene_find_instance(const texsim_scene *scene, const char *name);
/* The index of a slot's texture: that of its name in its asset, or else the asset's only one. */
TEXSIM_API uint32_t texsim_scene_find_texture(const texsim_scene *scene, const texsim_slot *slot);

/* What the two functions that set them have set. */
TEXSIM_API double texsim_scene_span_scale(const texsim_scene *scene, uint32_t instance);
TEXSIM_API const char *texsim_scene_asset_mod(const texsim_scene *scene, uint32_t asset);

TEXSIM_END
#endif
