/* A saved run, as a comparison reads it. */
#ifndef COMMANDS_DIFF_RUN_H
#define COMMANDS_DIFF_RUN_H

#include "base/arena.h"
#include "base/array.h"
#include "base/bytes.h"
#include "base/names.h"
#include "texsim/diff.h"

/* The totals of an asset that add up to one of the run's figures. */
typedef enum asset_cost { COST_MEMORY, COST_READS, COST_BLUR, COST_COUNT } asset_cost;

typedef struct cost_kind {
    const char *column; /* of asset_totals.csv */
    const char *title;
    texsim_unit unit;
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
    const char *path, *digest;
    ARRAY(texsim_figure) figures;
    ARRAY(run_setting) settings;
    bool has_assets;
    ARRAY(run_asset) assets;
    name_map asset_names;
    arena memory;
};

/* A run without assets, from the text of its summary. */
texsim_run *run_parse(byte_span text, texsim_error *error);

#endif
