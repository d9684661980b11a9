/* The observer that feeds every output of a replay, and the order in which they are written. */
#include "texsim/report.h"

#include "base/array.h"
#include "report/tables.h"
#include "texsim/sim.h"

#include <stdlib.h>

struct texsim_report {
    texsim_report_setup setup;
    output_set *set;
    tables tables;
};

texsim_report *texsim_report_create(const texsim_report_setup *setup, texsim_error *error)
{
    texsim_report *report = array_new(1, sizeof *report, error);
    if (!report)
        return NULL;
    report->setup = *setup;
    report->set = output_set_create(setup->directory, error);
    if (report->set && tables_open(&report->tables, report->set, setup->scene, error))
        return report;
    texsim_report_free(report);
    return NULL;
}

void texsim_report_free(texsim_report *report)
{
    if (!report)
        return;
    tables_free(&report->tables);
    output_set_free(report->set);
    free(report);
}

static bool on_switch(void *context, const texsim_switch_record *record, texsim_error *error)
{
    texsim_report *report = context;
    return tables_add_switch(&report->tables, record, error);
}

static bool on_load(void *context, const texsim_load_record *record, texsim_error *error)
{
    texsim_report *report = context;
    return tables_add_load(&report->tables, record, error);
}

static bool on_frame(void *context, const texsim_sim *sim, const texsim_frame_record *record,
                     texsim_error *error)
{
    texsim_report *report = context;
    return tables_add_frame(&report->tables, texsim_sim_policy(sim), record, error);
}

texsim_observer texsim_report_observer(texsim_report *report)
{
    return (texsim_observer){
        .context = report, .on_switch = on_switch, .on_load = on_load, .on_frame = on_frame};
}

static bool write_summary(texsim_report *report, const texsim_summary *summary, texsim_error *error)
{
    char *text = texsim_summary_json(summary, report->setup.scene, report->setup.command, error);
    bool ok = text && output_set_put(report->set, "summary.json", span_of_text(text), error);
    free(text);
    return ok;
}

bool texsim_report_finish(texsim_report *report, const texsim_summary *summary, texsim_error *error)
{
    /* The summary is last, since it marks the folder as complete. */
    return tables_finish(&report->tables, report->set, summary, error) &&
           write_summary(report, summary, error) && output_set_commit(report->set, error);
}
