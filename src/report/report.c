/* The observer that feeds every output of a replay, and the order in which they are written. */
#include "texsim/report.h"

#include "base/error.h"
#include "engine/sim.h"
#include "io/file.h"
#include "io/json.h"
#include "io/path.h"
#include "report/backlog.h"
#include "report/game_report.h"

#include <stdlib.h>

#define SUMMARY_FILE "summary.json"
#define PERFETTO_FILE "perfetto.json"
#define FORM_CHANGES 500000

struct texsim_report {
    texsim_report_setup setup;
    output_set *set;
    csv_files tables;
    timeline timeline;
    look_log looks, forms;
    uint8_t *is_waiting;              /* a bit for each instance, to stay in the cache */
    ARRAY(texsim_load_record) closed; /* in this frame, whose moment is not yet known */
    threshold_table thresholds;
    backlog backlog;
    perfetto *perfetto; /* NULL unless asked for */
    bool is_finished;
};

static bool open_perfetto(texsim_report *report, texsim_error *error)
{
    /* One from an earlier replay would pass for this one's. */
    if (!report->setup.perfetto)
        return output_set_drop(report->set, PERFETTO_FILE, error);
    report->perfetto = perfetto_create(report->set, PERFETTO_FILE, report->setup.scene, error);
    return report->perfetto != NULL;
}

static bool open_outputs(texsim_report *report, texsim_error *error)
{
    const texsim_report_setup *setup = &report->setup;
    if (!setup->directory || !setup->scene)
        return FAIL(error, TEXSIM_ERROR_USAGE, "a report needs a directory and a scene");
    report->timeline = timeline_over(setup->trace);
    report->backlog = (backlog){&report->tables, &report->looks, .forms = &report->forms};
    report->is_waiting = array_new(setup->scene->instance_count / 8 + 1, 1, error);
    report->set = report->is_waiting ? output_set_create(setup->directory, error) : NULL;
    return report->set && csv_files_open(&report->tables, report->set, setup->scene, error) &&
           look_log_create(&report->looks, setup->scene->instance_count, LOOK_LOG_CHANGES, error) &&
           look_log_create(&report->forms, 2 * setup->scene->asset_count, FORM_CHANGES, error) &&
           open_perfetto(report, error);
}

texsim_report *texsim_report_create(const texsim_report_setup *setup, texsim_error *error)
{
    if (!setup) {
        texsim_fail(error, TEXSIM_ERROR_USAGE, "a report needs a setup");
        return NULL;
    }
    texsim_report *report = array_new(1, sizeof *report, error);
    if (!report)
        return NULL;
    report->setup = *setup;
    if (open_outputs(report, error))
        return report;
    texsim_report_free(report);
    return NULL;
}

void texsim_report_free(texsim_report *report)
{
    if (!report)
        return;
    backlog_free(&report->backlog);
    perfetto_free(report->perfetto);
    look_log_free(&report->looks);
    look_log_free(&report->forms);
    threshold_table_free(&report->thresholds);
    free(report->is_waiting);
    free(report->closed.items);
    timeline_free(&report->timeline);
    csv_files_free(&report->tables);
    output_set_free(report->set);
    free(report);
}

static bool on_switch(void *context, const texsim_switch_record *record, texsim_error *error)
{
    texsim_report *report = context;
    return backlog_add_switch(&report->backlog, record, error);
}

/* A frame's own counters do not tell those that wait from those that are missing. */
static void count_waiting(texsim_report *report, const texsim_look_record *record)
{
    uint8_t *byte = &report->is_waiting[record->instance / 8];
    uint8_t bit = (uint8_t)(1U << record->instance % 8);
    if (record->look == TEXSIM_LOOK_WAITING) {
        *byte |= bit;
        report->timeline.waiting++;
    } else if (report->timeline.waiting > 0 && *byte & bit) {
        *byte &= (uint8_t)~bit;
        report->timeline.waiting--;
    }
}

static bool on_look(void *context, const texsim_look_record *record, texsim_error *error)
{
    texsim_report *report = context;
    count_waiting(report, record);
    uint16_t now = (uint16_t)timeline_next_moment(&report->timeline, record->time);
    return backlog_add_look(&report->backlog,
                            (look_step){record->instance, now, (uint8_t)record->look}, error);
}

static bool on_load(void *context, const texsim_load_record *record, texsim_error *error)
{
    texsim_report *report = context;
    return backlog_add_load(&report->backlog, record, error) &&
           ARRAY_PUSH(&report->closed, *record, error) &&
           (!report->perfetto || perfetto_add_load(report->perfetto, record, error));
}

static bool log_form(texsim_report *report, const texsim_load_record *load, double time,
                     texsim_look stage, texsim_error *error)
{
    if (isnan(time))
        return true;
    look_step step = {form_key(load->asset, load->form),
                      (uint16_t)timeline_reaching(&report->timeline, time), (uint8_t)stage};
    return backlog_add_form(&report->backlog, step, error);
}

/* `now` is NAN for the loads that are left at the end. */
static bool log_closed_loads(texsim_report *report, double now, texsim_error *error)
{
    for (size_t i = 0; i < report->closed.count; i++) {
        const texsim_load_record *load = &report->closed.items[i];
        if (!log_form(report, load, load->requested, TEXSIM_LOOK_WAITING, error) ||
            !log_form(report, load, load->ended, TEXSIM_LOOK_FULL, error) ||
            !log_form(report, load, now, TEXSIM_LOOK_INACTIVE, error))
            return false;
    }
    report->closed.count = 0;
    return true;
}

static bool add_to_timeline(texsim_report *report, const texsim_policy *policy,
                            const texsim_frame_record *record, texsim_error *error)
{
    if (!timeline_add_frame(&report->timeline, policy, record, error) ||
        !log_closed_loads(report, record->input.time, error))
        return false;
    if (!timeline_is_full(&report->timeline))
        return true;
    if (!backlog_flush(&report->backlog, error))
        return false;
    timeline_join_pairs(&report->timeline);
    look_log_join_pairs(&report->looks);
    look_log_join_pairs(&report->forms);
    return true;
}

static bool on_frame(void *context, const texsim_sim *sim, const texsim_frame_record *record,
                     texsim_error *error)
{
    texsim_report *report = context;
    const texsim_policy *policy = texsim_sim_policy(sim);
    if (record->frame != report->timeline.frames)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "a report follows one simulation from its first frame; create another");
    if (record->frame == 0) {
        timeline_set_window(&report->timeline, sim->options.window);
        if (!threshold_table_fill(&report->thresholds, sim, error))
            return false;
    }
    return csv_files_add_frame(&report->tables, policy, record, error) &&
           add_to_timeline(report, policy, record, error) &&
           (!report->perfetto || perfetto_add_frame(report->perfetto, policy, record, error));
}

texsim_observer texsim_report_observer(texsim_report *report)
{
    if (!report)
        return (texsim_observer){0};
    return (texsim_observer){.context = report,
                             .on_switch = on_switch,
                             .on_look = on_look,
                             .on_load = on_load,
                             .on_frame = on_frame};
}

/* The game of the result that a folder already holds; with none, every member is NULL. */
static const game_descriptor *earlier_game(const char *directory)
{
    texsim_error ignored;
    char *path = path_join(directory, SUMMARY_FILE, &ignored);
    json_t *earlier =
        path && file_examine(path).kind == FILE_REGULAR ? json_read(path, &ignored) : NULL;
    const game_descriptor *game = game_find(json_string_value(json_object_get(earlier, "game")));
    json_decref(earlier);
    free(path);
    return game;
}

/* An earlier replay's pictures would pass for this one's, so they go. */
static bool write_game_pictures(const texsim_report *report, texsim_error *error)
{
    const game_report *earlier = earlier_game(report->setup.directory)->report;
    const game_report *own = scene_game(report->setup.scene)->report;
    if (earlier && earlier->drop_pictures && !earlier->drop_pictures(report->set, error))
        return false;
    return !own || !own->put_pictures || own->put_pictures(&report->setup, report->set, error);
}

static bool write_summary(texsim_report *report, const texsim_summary *summary, texsim_error *error)
{
    char *text = texsim_summary_json(summary, report->setup.scene, report->setup.command, error);
    bool ok = text && output_set_put(report->set, SUMMARY_FILE, span_of_text(text), error);
    free(text);
    return ok;
}

/* The files that show the results, the slowest first. */
static const struct {
    const char *name;
    bool (*make)(const results *r, buffer *file, texsim_error *error);
} views[] = {
    {"report.html", report_html_make},
    {"timeline.png", timeline_png_make},
    {"map.png", map_png_make},
};

typedef struct view_files {
    const results *results;
    buffer files[COUNT_OF(views)];
} view_files;

static bool make_view(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    (void)worker;
    view_files *made = context;
    return views[index].make(made->results, &made->files[index], error);
}

static bool write_views(const results *r, output_set *set, texsim_error *error)
{
    view_files made = {.results = r};
    parallel_work work = {NULL, COUNT_OF(views), r->summary->options.threads, &made, make_view};
    bool ok = parallel_run(&work, NULL, error);
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        ok = ok && output_set_put(set, views[i].name, buffer_span(&made.files[i]), error);
        buffer_free(&made.files[i]);
    }
    return ok;
}

bool texsim_report_finish(texsim_report *report, const texsim_summary *summary, texsim_error *error)
{
    if (!report || !summary)
        return FAIL(error, TEXSIM_ERROR_USAGE, "finishing needs a report and its replay's summary");
    if (report->is_finished)
        return FAIL(error, TEXSIM_ERROR_USAGE, "the report is already finished");
    if (!report->timeline.moments.count)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "the report saw no frame; pass its observer to the replay");
    report->is_finished = true;
    if (!log_closed_loads(report, NAN, error) || !backlog_flush(&report->backlog, error))
        return false;
    results r = {&report->setup,
                 report->setup.scene,
                 summary,
                 &report->timeline,
                 &report->looks,
                 &report->forms,
                 .thresholds = &report->thresholds};
    r.view = map_view_of(&r);
    output_set *set = report->set;
    /* The summary is last, since it marks the folder as complete. */
    return csv_files_finish(&report->tables, set, summary, error) &&
           (!report->perfetto || perfetto_finish(report->perfetto, error)) &&
           write_views(&r, set, error) && write_game_pictures(report, error) &&
           write_summary(report, summary, error) && output_set_commit(set, error);
}
