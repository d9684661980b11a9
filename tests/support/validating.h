/* Validating a capture given as text. What is returned lasts until the suite exits. */
#ifndef SUPPORT_VALIDATING_H
#define SUPPORT_VALIDATING_H

#include "texsim/validate.h"

#define CAMERA_COLUMNS "capture,camera_x,camera_y,camera_z,fov_y,"
#define INSTANCE_COLUMNS "instance,model,draw_param,min_x,min_y,min_z,max_x,max_y,max_z,x,y,z\n"

/* Each table has its header. The root is the folder itself. */
typedef struct scene_tables {
    const char *game, *assets, *models, *draw_params, *instances;
} scene_tables;

/* Writes a folder of that name in the scratch folder, and gives its path. */
const char *write_scene_tables(const char *name, scene_tables tables);

/* A row of instances.csv for a point on the X axis. */
const char *instance_at(const char *name, const char *model, const char *draw_param, double x);

typedef struct validated {
    const char *verdicts; /* each row's, or what kept it from one, with spaces between */
    const char *text, *json, *warnings;
} validated;

/* Fills in the setup's scene, capture and monitor. */
validated validate_table(const char *scene, const char *capture, texsim_validate_setup setup);
bool try_validate_table(const char *scene, const char *capture, texsim_validate_setup setup,
                        validated *result, texsim_error *error);

/* The value at a path such as "fit.steps.0.agree", as compact JSON. */
const char *json_at_path(const char *json, const char *path);
#define assert_json(result, path, expected) \
    assert_string_equal(json_at_path((result).json, path), expected)

#endif
