/* A saved run as a comparison reads it, and what differs between two. */
#ifndef COMMANDS_DIFF_DIFF_H
#define COMMANDS_DIFF_DIFF_H

#include "base/arena.h"
#include "base/array.h"
#include "base/bytes.h"
#include "base/names.h"
#include "texsim/diff.h"

/* The totals of an asset that explain one of the run's figures. */
typedef enum asset_cost {
    COST_MIPS,
    COST_VISIBLE_SWITCHES,
    COST_MEMORY,
    COST_READS,
    COST_BLUR,
    COST_COUNT
} asset_cost;

typedef struct cost_kind {
    const char *column; /* of asset_totals.csv */
    const char *title;
    texsim_unit unit;
    bool is_optional; /* earlier versions lack the column, and it is empty if not measured */
} cost_kind;

extern const cost_kind cost_kinds[COST_COUNT];

typedef struct run_asset {
    const char *name;
    double costs[COST_COUNT];
} run_asset;

typedef struct run_setting {
    const char *name, *value;
} run_setting;

struct texsim_run {
    const char *path, *digest, *game;
    const char *trace_hash;           /* NULL if not recorded */
    const char *sharpness_unmeasured; /* the reason; NULL if none is given */
    ARRAY(const char *) notes;
    texsim_incomplete incomplete;
    bool records_incomplete;
    ARRAY(texsim_figure) figures;
    ARRAY(run_setting) settings;
    bool has_assets, lacks_cost[COST_COUNT];
    ARRAY(run_asset) assets;
    name_map asset_names;
    arena memory;
};

/* A run without assets, from the text of its summary. */
texsim_run *run_parse(byte_span text, texsim_error *error);

/* A figure, or an asset's total, in the runs A and B. */
typedef struct change {
    const char *name;
    texsim_unit unit;
    double values[2];  /* NAN without a value */
    bool is_absent[2]; /* the run does not record it */
} change;

typedef struct setting_change {
    const char *name;
    const char *values[2];
} setting_change;

typedef ARRAY(change) change_list;

/* It borrows its names from the runs, and is freed whether or not it was made. */
typedef struct comparison {
    const texsim_run *runs[2];
    ARRAY(setting_change) settings; /* only those that differ */
    change_list figures;            /* those of either run */
    change_list assets[COST_COUNT]; /* only those that differ, the largest change first */
} comparison;

#define NOT_RECORDED "not recorded"
/* The one figure that is not in a summary: `read_bytes` and the initial load together. */
#define READ_IN_ALL "read_bytes_with_initial_load"

bool comparison_make(comparison *c, const texsim_run *a, const texsim_run *b, texsim_error *error);
void comparison_free(comparison *c);

#endif
