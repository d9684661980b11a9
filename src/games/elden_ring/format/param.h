/* Params: the game's tables, in every form that tools leave them in. Only the fields that texsim
 * needs are kept. */
#ifndef GAMES_ELDEN_RING_FORMAT_PARAM_H
#define GAMES_ELDEN_RING_FORMAT_PARAM_H

#include "base/array.h"
#include "base/bytes.h"
#include "texsim/monitor.h"

#define LIMIT_PARAM_ROWS 65535 /* all that a .param file can count */

typedef enum param_table {
    PARAM_DRAW,       /* PartsDrawParam */
    PARAM_GEOMETRY,   /* AssetEnvironmentGeometryParam */
    PARAM_SCALE,      /* LoadBalancerDrawDistScaleParam */
    PARAM_CONVERSION, /* WorldMapLegacyConvParam */
    PARAM_GRACE,      /* BonfireWarpParam */
    PARAM_TABLE_COUNT
} param_table;

/* The fields of each table, as indices into a row's values. */
enum { DRAW_BORDER, DRAW_PLAY, DRAW_DISTANCE, DRAW_LOD_TYPE };
enum { GEOMETRY_DRAW_ROW };
enum { SCALE_LEVEL_COUNT = 21, PARAM_MOST_FIELDS = SCALE_LEVEL_COUNT };
enum {
    CONVERSION_SOURCE_MAP = 0, /* area, X, Z */
    CONVERSION_SOURCE_POINT = 3,
    CONVERSION_TARGET_MAP = 6,
    CONVERSION_TARGET_POINT = 9,
    CONVERSION_IS_BASE = 12
};
enum { GRACE_MAP = 0, GRACE_POINT = 3, GRACE_TEXT = 6 };

typedef struct param_row {
    int32_t id;
    uint32_t order; /* in its file */
    /* NAN where the file lacks the field. A float is its shortest decimal, so that 0.1 is the same
     * number from a binary file and from an export. */
    double values[PARAM_MOST_FIELDS];
} param_row;

/* By id, without repeats. Starts zeroed; the owner frees `items`. */
typedef ARRAY(param_row) param_rows;

const char *param_table_name(param_table which);

/* The table that a path such as ".../PartsDrawParam.param.xml" names, or PARAM_TABLE_COUNT. */
param_table param_table_of_file(const char *path);

/* Whether the start of a file names the table's type or its first field. */
bool param_looks_like(param_table which, byte_span file);

typedef struct param_file {
    byte_span bytes;
    const char *path;              /* for warnings; may be NULL */
    const texsim_monitor *monitor; /* may be NULL */
} param_file;

/* Reads a .param file, a CSV export or WitchyBND's XML, and lays its rows over `rows`, field by
 * field. Of rows with one id, the first counts. */
bool param_overlay(param_table which, param_file file, param_rows *rows, texsim_error *error);

/* NULL if there is no such row. */
const param_row *param_find(const param_rows *rows, int64_t id);

/* A .param file, with zeros in the fields that are not kept. `out` must be empty. */
bool param_write(param_table which, const param_row *rows, size_t count, buffer *out,
                 texsim_error *error);

#endif
