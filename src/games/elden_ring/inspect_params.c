/* `inspect` of a PartsDrawParam table: each row's switch distances. */
#include "games/elden_ring/inspect_params.h"

#include "base/geometry.h"
#include "games/elden_ring/draw_row.h"
#include "games/elden_ring/format/param.h"

#include <stdlib.h>

bool inspect_recognises_draw_params(const inspect_file *file)
{
    return param_table_of_file(file->name) == PARAM_DRAW ||
           param_looks_like(PARAM_DRAW, file->bytes);
}

static const char *remark_on(const texsim_draw_param *row)
{
    if (row->border == 0)
        return "never switches";
    if (row->border >= DRAW_ROW_ALWAYS_FULL)
        return "always full";
    return row->border <= row->play ? "never turns full" : "";
}

/* A field that the file lacks is NAN, and so null. */
static json_t *row_facts(const param_row *source)
{
    texsim_draw_param row = {
        .border = source->values[DRAW_BORDER], .play = source->values[DRAW_PLAY], .scale = 1};
    bool switches = row.border > 0 && !isnan(row.play);
    double full_within = switches && row.border > row.play
                             ? rounded_to(draw_row_full_within(&row), MILLIONTHS)
                             : NAN;
    double low_from = switches ? rounded_to(draw_row_low_from(&row), MILLIONTHS) : NAN;
    return json_pack("{si so so so so so ss}", "id", source->id, "border",
                     json_quantity(row.border), "play", json_quantity(row.play), "full_within",
                     json_quantity(full_within), "low_from", json_quantity(low_from),
                     "draw_distance", json_quantity(source->values[DRAW_DISTANCE]), "remark",
                     remark_on(&row));
}

bool inspect_describe_draw_params(inspection *run, const inspect_file *file, texsim_error *error)
{
    param_rows rows = {0};
    param_file source = {file->bytes, file->path, inspect_monitor(run)};
    bool ok =
        param_overlay(PARAM_DRAW, source, &rows, error) &&
        inspect_add_facts(
            run,
            json_pack(
                "{ss}", "distances",
                "metres, for s = 1 as in the shipped game, at 43 degrees and without pressure"),
            error);
    for (size_t i = 0; ok && i < rows.count; i++)
        ok = inspect_add_row(run, "rows", row_facts(&rows.items[i]), error);
    free(rows.items);
    return ok;
}
