/* Which column of a camera's text file holds what. */
#ifndef TRACE_IMPORT_TEXT_LAYOUT_H
#define TRACE_IMPORT_TEXT_LAYOUT_H

#include "base/arena.h"
#include "table/table.h"

#define LIMIT_CAMERA_COLUMNS 256

#define TUM_CELLS 8
#define TUM_QUATERNION 4 /* the place of its first cell */
#define UNREAL_TIME "FrameTime"
#define UNREAL_X "View/PosX"

typedef enum text_role {
    ROLE_TIME,
    ROLE_FRAME,
    ROLE_X,
    ROLE_Y,
    ROLE_Z,
    ROLE_FOV_Y,
    ROLE_EVENT,
    ROLE_COUNT
} text_role;

#define NO_COLUMN SIZE_MAX

/* Starts zeroed; the owner frees `names`. */
typedef struct text_layout {
    table_column columns[LIMIT_CAMERA_COLUMNS];
    size_t column_count;
    size_t roles[ROLE_COUNT]; /* an index into `columns`, or NO_COLUMN */
    bool by_name;             /* if not, `columns` is in the file's order */
    arena names;
} text_layout;

/* Reads a description in any of the forms that --columns takes. */
bool text_layout_parse(text_layout *layout, const char *description, texsim_error *error);

#endif
