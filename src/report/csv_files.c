/* The columns of a report's CSV files. */
#include "report/writers.h"

#include "base/array.h"
#include "base/cpu.h"
#include "report/game_report.h"
#include "scene/repackage.h"
#include "table/csv.h"

/* Times within a microsecond are equal. */
#define TIME_DECIMALS 6
#define MIP_DECIMALS 6
#define FETCH_AHEAD ((size_t)8) /* records */

#define FRAME_COLUMNS \
    "frame,time,active,wanted_full,drawn_full,drawn_low,missing,full_slots,low_slots," \
    "wanted_bytes,resident_bytes,loading_bytes,read_bytes,decoded_bytes,ka,kb"
/* After the policy's own, whose places are fixed. */
#define LATER_FRAME_COLUMNS "mips_short,mips_magnified,visible_switches"
#define SWITCH_COLUMNS "frame,time,instance,asset,level"
#define LOAD_COLUMNS \
    "asset,form,bytes,requested,started,ended,evicted,reason,initial,stored,read_ended"
#define ASSET_COLUMNS \
    "asset,peak_resident_bytes,bytes_at_peak,read_bytes,decoded_bytes,loads,reloads," \
    "blurry_instance_seconds,mips_short,visible_switches,met"
#define DRAW_PARAM_COLUMNS \
    "draw_param,border,play,scale,instances,switches,visible_switches,invisible_border"

static bool open_table(streamed_file *table, output_set *set, const char *name, texsim_error *error)
{
    table->file = buffer_check(&table->pending, error) ? output_set_open(set, name, error) : NULL;
    return table->file != NULL;
}

static bool end_row(streamed_file *table, texsim_error *error)
{
    csv_end_row(&table->pending);
    return csv_spill(&table->pending, table->file, error);
}

static bool end_table(streamed_file *table, texsim_error *error)
{
    return csv_flush(&table->pending, table->file, error);
}

bool csv_files_open(csv_files *t, output_set *set, const texsim_scene *scene, texsim_error *error)
{
    t->scene = scene;
    csv_header(&t->switches.pending, SWITCH_COLUMNS);
    csv_header(&t->loads.pending, LOAD_COLUMNS);
    return open_table(&t->frames, set, "frames.csv", error) &&
           open_table(&t->switches, set, "switches.csv", error) &&
           open_table(&t->loads, set, "loads.csv", error);
}

void csv_files_free(csv_files *t)
{
    buffer_free(&t->frames.pending);
    buffer_free(&t->switches.pending);
    buffer_free(&t->loads.pending);
}

static void write_frames_header(buffer *out, const texsim_policy *policy)
{
    buffer_text(out, FRAME_COLUMNS ",");
    for (size_t i = 0; i < policy->column_count; i++)
        csv_text(out, policy->columns[i]);
    csv_header(out, LATER_FRAME_COLUMNS);
}

bool csv_files_add_frame(csv_files *t, const texsim_policy *policy,
                         const texsim_frame_record *record, texsim_error *error)
{
    const uint64_t counts[] = {record->active,        record->wanted_full,  record->drawn_full,
                               record->drawn_low,     record->missing,      record->full_slots,
                               record->low_slots,     record->wanted_bytes, record->resident_bytes,
                               record->loading_bytes, record->read_bytes,   record->decoded_bytes};
    buffer *out = &t->frames.pending;
    if (record->frame == 0)
        write_frames_header(out, policy);
    csv_count(out, record->frame);
    csv_rounded(out, record->input.time, TIME_DECIMALS);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        csv_count(out, counts[i]);
    csv_number(out, record->ka);
    csv_number(out, record->kb);
    for (size_t i = 0; i < policy->column_count; i++)
        csv_number(out, record->columns[i]);
    csv_rounded(out, record->mips_short, MIP_DECIMALS);
    csv_rounded(out, record->mips_magnified, MIP_DECIMALS);
    csv_number(out, t->scene->texture_count ? (double)record->visible_switches : NAN);
    return end_row(&t->frames, error);
}

static bool add_switch(csv_files *t, const texsim_switch_record *record, texsim_error *error)
{
    buffer *out = &t->switches.pending;
    csv_count(out, record->frame);
    csv_rounded(out, record->time, TIME_DECIMALS);
    csv_text(out, t->scene->instances[record->instance].name);
    csv_text(out, record->asset == TEXSIM_NONE ? NULL : t->scene->assets[record->asset].name);
    csv_count(out, record->level);
    return end_row(&t->switches, error);
}

/* In a large scene no name is in the cache, so each is fetched ahead: its row, and then its text.
 */
bool csv_files_add_switches(csv_files *t, const texsim_switch_record *records, size_t count,
                            texsim_error *error)
{
    const texsim_instance *instances = t->scene->instances;
    for (size_t i = 0; i < count; i++) {
        if (i + 2 * FETCH_AHEAD < count) {
            cpu_prefetch(&instances[records[i + 2 * FETCH_AHEAD].instance].name);
            cpu_prefetch(instances[records[i + FETCH_AHEAD].instance].name);
        }
        if (!add_switch(t, &records[i], error))
            return false;
    }
    return true;
}

bool csv_files_add_load(csv_files *t, const texsim_load_record *record, texsim_error *error)
{
    buffer *out = &t->loads.pending;
    csv_text(out, t->scene->assets[record->asset].name);
    csv_text(out, texsim_level_name(record->form));
    csv_count(out, record->bytes);
    csv_rounded(out, record->requested, TIME_DECIMALS);
    csv_rounded(out, record->started, TIME_DECIMALS);
    csv_rounded(out, record->ended, TIME_DECIMALS);
    csv_rounded(out, record->evicted, TIME_DECIMALS);
    csv_text(out, texsim_load_reason_name(record->reason));
    csv_count(out, record->initial);
    csv_count(out, record->stored);
    csv_rounded(out, record->read_ended, TIME_DECIMALS);
    return end_row(&t->loads, error);
}

/* A figure of sharpness that was not measured is empty, and never 0. */
static double if_measured(const texsim_summary *summary, double value)
{
    return summary->sharpness_unmeasured ? NAN : value;
}

texsim_asset_totals asset_totals_with_mips(const texsim_summary *summary, const texsim_scene *scene,
                                           uint32_t asset)
{
    texsim_asset_totals sum = summary->assets[asset];
    for (uint32_t i = 1, length = scene_chain_length(scene, asset); i < length; i++) {
        const texsim_asset_totals *mip = &summary->assets[asset + i];
        /* A mip is resident only with those below it, so their peaks fall together. */
        sum.peak_resident_bytes += mip->peak_resident_bytes;
        sum.bytes_at_peak += mip->bytes_at_peak;
        sum.read_bytes += mip->read_bytes;
        sum.decoded_bytes += mip->decoded_bytes;
        sum.loads += mip->loads;
        sum.reloads += mip->reloads;
        sum.blurry_instance_seconds += mip->blurry_instance_seconds;
    }
    return sum;
}

static void write_asset(buffer *out, const texsim_scene *scene, const texsim_summary *summary,
                        uint32_t index)
{
    if (scene_chain_place(scene, index) > 1)
        return;
    texsim_asset_totals sum = asset_totals_with_mips(summary, scene, index);
    const texsim_asset_totals *totals = &sum;
    csv_text(out, scene->assets[index].name);
    csv_count(out, totals->peak_resident_bytes);
    csv_count(out, totals->bytes_at_peak);
    csv_count(out, totals->read_bytes);
    csv_count(out, totals->decoded_bytes);
    csv_count(out, totals->loads);
    csv_count(out, totals->reloads);
    csv_rounded(out, totals->blurry_instance_seconds, TIME_DECIMALS);
    csv_rounded(out, if_measured(summary, totals->mips_short), MIP_DECIMALS);
    csv_number(out, if_measured(summary, (double)totals->visible_switches));
    csv_count(out, totals->met);
    csv_end_row(out);
}

double draw_row_visible_switches(const texsim_summary *summary, uint32_t row)
{
    const texsim_draw_param_totals *totals = &summary->draw_params[row];
    return isnan(totals->invisible_from) ? NAN
                                         : if_measured(summary, (double)totals->visible_switches);
}

static void write_draw_param(buffer *out, const texsim_scene *scene, const texsim_summary *summary,
                             uint32_t index)
{
    const texsim_draw_param *row = &scene->draw_params[index];
    const texsim_draw_param_totals *totals = &summary->draw_params[index];
    csv_integer(out, row->id);
    csv_number(out, row->border);
    csv_number(out, row->play);
    csv_number(out, row->scale);
    csv_count(out, totals->instances);
    csv_count(out, totals->switches);
    csv_number(out, draw_row_visible_switches(summary, index));
    csv_number(out, game_invisible_border(summary, scene, index));
    csv_end_row(out);
}

/* A table with rows for those of one of the scene's. */
typedef struct totals_table {
    const char *name, *columns;
    uint32_t row_count;
    void (*write_row)(buffer *out, const texsim_scene *scene, const texsim_summary *summary,
                      uint32_t index);
} totals_table;

static bool write_totals(totals_table totals, output_set *set, const texsim_scene *scene,
                         const texsim_summary *summary, texsim_error *error)
{
    streamed_file table = {0};
    csv_header(&table.pending, totals.columns);
    bool ok = open_table(&table, set, totals.name, error);
    for (uint32_t i = 0; ok && i < totals.row_count; i++) {
        totals.write_row(&table.pending, scene, summary, i);
        ok = csv_spill(&table.pending, table.file, error);
    }
    ok = ok && end_table(&table, error);
    buffer_free(&table.pending);
    return ok;
}

bool csv_files_finish(csv_files *t, output_set *set, const texsim_summary *summary,
                      texsim_error *error)
{
    const texsim_scene *scene = t->scene;
    totals_table assets = {"asset_totals.csv", ASSET_COLUMNS, scene->asset_count, write_asset};
    totals_table rows = {"draw_param_totals.csv", DRAW_PARAM_COLUMNS, scene->draw_param_count,
                         write_draw_param};
    return end_table(&t->frames, error) && end_table(&t->switches, error) &&
           end_table(&t->loads, error) && write_totals(assets, set, scene, summary, error) &&
           write_totals(rows, set, scene, summary, error);
}
