/* The writer of each file of a report, and what they draw on. report.c calls them in order. */
#ifndef REPORT_WRITERS_H
#define REPORT_WRITERS_H

#include "draw/palette.h"
#include "io/output.h"
#include "report/look_log.h"
#include "report/page.h"
#include "report/threshold_table.h"
#include "report/timeline.h"
#include "texsim/report.h"

/* csv_files.c: rows go out as they come, so memory does not grow with them. */

typedef struct streamed_file {
    output_file *file;
    buffer pending;
} streamed_file;

/* Starts zeroed, and is freed whether or not it opened. */
typedef struct csv_files {
    const texsim_scene *scene;
    streamed_file frames, switches, loads;
} csv_files;

bool csv_files_open(csv_files *t, output_set *set, const texsim_scene *scene, texsim_error *error);
void csv_files_free(csv_files *t);

bool csv_files_add_frame(csv_files *t, const texsim_policy *policy,
                         const texsim_frame_record *record, texsim_error *error);
bool csv_files_add_switches(csv_files *t, const texsim_switch_record *records, size_t count,
                            texsim_error *error);
bool csv_files_add_load(csv_files *t, const texsim_load_record *record, texsim_error *error);

/* Ends the three streamed tables, and writes the tables of totals. */
bool csv_files_finish(csv_files *t, output_set *set, const texsim_summary *summary,
                      texsim_error *error);

/* Where each mip of a texture is an asset, the tables show their sum under the first. */
texsim_asset_totals asset_totals_with_mips(const texsim_summary *summary, const texsim_scene *scene,
                                           uint32_t asset);

/* NAN if none of the row's instances has a sized slot. */
double draw_row_visible_switches(const texsim_summary *summary, uint32_t row);

/* perfetto.c: Chrome trace events. Times in the file count from the first frame. */

typedef struct perfetto perfetto;

perfetto *perfetto_create(output_set *set, const char *name, const texsim_scene *scene,
                          texsim_error *error);
void perfetto_free(perfetto *p);

bool perfetto_add_frame(perfetto *p, const texsim_policy *policy, const texsim_frame_record *record,
                        texsim_error *error);
bool perfetto_add_load(perfetto *p, const texsim_load_record *record, texsim_error *error);
bool perfetto_finish(perfetto *p, texsim_error *error);

/* The rest are made when the replay is over, side by side, each into a buffer of its own. */

/* Where and when map.png is drawn, and the page's map opens. */
typedef struct map_view {
    texsim_box area; /* the path and every instance that was wanted full, with a margin */
    uint32_t moment; /* within the worst pop-in; with none, when most is drawn full */
} map_view;

/* All that is known of a finished replay. The timeline has at least one moment. */
typedef struct results {
    const texsim_report_setup *setup;
    const texsim_scene *scene;
    const texsim_summary *summary;
    const timeline *timeline;
    const look_log *looks;
    /* A log of forms, by form_key: each is inactive while it is absent, waiting while it is on its
     * way, and full while it is resident. */
    const look_log *forms;
    const threshold_table *thresholds;
    map_view view;
} results;

static inline uint32_t form_key(uint32_t asset, texsim_level form)
{
    return 2 * asset + form;
}

/* panels.c chooses the charts over time, which timeline_png.c and the page both draw. */

#define MAX_PANELS 17
#define MAX_PANEL_LINES 7
/* A limit further above the data than this would flatten it, and is given only in the legend. */
#define LIMIT_REACH 2.5

typedef struct panel_line {
    char label[48];
    size_t series;
    rgba colour;
    bool is_context; /* like a limit, it is let off the chart if it would flatten the others */
} panel_line;

/* A level that a line is judged against. */
typedef struct panel_limit {
    const char *label;
    double value; /* NAN if there is none */
    rgba colour;
} panel_limit;

typedef struct panel {
    char title[64];
    const char *help; /* for the page; may be NULL */
    texsim_unit unit;
    double none_at;                    /* a value that stands for "none"; 0 if no value does */
    panel_line lines[MAX_PANEL_LINES]; /* later ones are drawn on top */
    size_t line_count;
    panel_limit limits[2];
    size_t limit_count;
    extent range; /* of the values, zero, and the limits that are near enough to show */
} panel;

typedef struct panel_list {
    panel items[MAX_PANELS];
    size_t count;
} panel_list;

void panels_choose(const results *r, panel_list *panels);
bool timeline_png_make(const results *r, buffer *file, texsim_error *error);

/* map_png.c */

/* Needs all of `r` but the view. */
map_view map_view_of(const results *r);
bool map_png_make(const results *r, buffer *file, texsim_error *error);

/* report_html.c, page_replay.c and page_map.c: report.html, whose data page/model.js reads. */

bool report_html_make(const results *r, buffer *file, texsim_error *error);

/* Each appends one JSON value to `out`. A failed allocation marks the buffer. */

/* The summary, the settings, the charts and the tables. */
void page_append_replay(const results *r, buffer *out);
/* As many instances as fit before `out` has `size_limit` bytes. */
void page_append_map(const results *r, size_t size_limit, buffer *out);

#endif
