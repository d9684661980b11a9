/* The columns of frames.csv, switches.csv, loads.csv and asset_totals.csv. */
#include "report/writers.h"

#include "base/array.h"
#include "table/csv.h"

/* Times within a microsecond are equal. */
#define TIME_DECIMALS 6

#define FRAME_COLUMNS \
    "frame,time,active,wanted_full,drawn_full,drawn_low,missing,full_slots,low_slots," \
    "wanted_bytes,resident_bytes,loading_bytes,read_bytes,decoded_bytes,ka,kb"
#define SWITCH_COLUMNS "frame,time,instance,asset,level"
#define LOAD_COLUMNS "asset,form,bytes,requested,started,ended,evicted,reason,initial"
#define ASSET_COLUMNS \
    "asset,peak_resident_bytes,bytes_at_peak,read_bytes,decoded_bytes,loads,reloads," \
    "blurry_instance_seconds"

static bool open_table(streamed_file *table, output_set *set, const char *name, texsim_error *error)
{
    table->file = output_set_open(set, name, error);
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
    csv_end_row(out);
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
    return end_row(&t->frames, error);
}

bool csv_files_add_switch(csv_files *t, const texsim_switch_record *record, texsim_error *error)
{
    buffer *out = &t->switches.pending;
    csv_count(out, record->frame);
    csv_rounded(out, record->time, TIME_DECIMALS);
    csv_text(out, t->scene->instances[record->instance].name);
    csv_text(out, record->asset == TEXSIM_NONE ? NULL : t->scene->assets[record->asset].name);
    csv_count(out, record->level);
    return end_row(&t->switches, error);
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
    return end_row(&t->loads, error);
}

static bool add_asset(streamed_file *table, const char *name, const texsim_asset_totals *totals,
                      texsim_error *error)
{
    buffer *out = &table->pending;
    csv_text(out, name);
    csv_count(out, totals->peak_resident_bytes);
    csv_count(out, totals->bytes_at_peak);
    csv_count(out, totals->read_bytes);
    csv_count(out, totals->decoded_bytes);
    csv_count(out, totals->loads);
    csv_count(out, totals->reloads);
    csv_rounded(out, totals->blurry_instance_seconds, TIME_DECIMALS);
    return end_row(table, error);
}

static bool write_asset_totals(output_set *set, const texsim_scene *scene,
                               const texsim_summary *summary, texsim_error *error)
{
    streamed_file table = {0};
    csv_header(&table.pending, ASSET_COLUMNS);
    bool ok = open_table(&table, set, "asset_totals.csv", error);
    for (uint32_t i = 0; ok && i < scene->asset_count; i++)
        ok = add_asset(&table, scene->assets[i].name, &summary->assets[i], error);
    ok = ok && end_table(&table, error);
    buffer_free(&table.pending);
    return ok;
}

bool csv_files_finish(csv_files *t, output_set *set, const texsim_summary *summary,
                      texsim_error *error)
{
    return end_table(&t->frames, error) && end_table(&t->switches, error) &&
           end_table(&t->loads, error) && write_asset_totals(set, t->scene, summary, error);
}
