/* A replay's results as text, and as a folder of tables, pictures and a page. */
#ifndef TEXSIM_REPORT_H
#define TEXSIM_REPORT_H

#include "texsim/records.h"
#include "texsim/rings.h"

TEXSIM_BEGIN

/* All that this points to must outlive the report. */
typedef struct texsim_report_setup {
    const char *directory;
    const texsim_scene *scene;
    const texsim_trace *trace;
    const char *command;       /* the command line, for the record; may be NULL */
    bool perfetto;             /* also write a Chrome trace-event file */
    const texsim_rings *rings; /* whose pictures to add; may be NULL */
} texsim_report_setup;

typedef struct texsim_report texsim_report;

/* Pass the report's observer to one replay, then finish it with that replay's summary. Until then
 * the folder keeps whatever result it held. */
TEXSIM_API texsim_report *texsim_report_create(const texsim_report_setup *setup,
                                               texsim_error *error);
TEXSIM_API texsim_observer texsim_report_observer(texsim_report *report);
TEXSIM_API bool texsim_report_finish(texsim_report *report, const texsim_summary *summary,
                                     texsim_error *error);
TEXSIM_API void texsim_report_free(texsim_report *report);

/* For people, and the content of summary.json. Free them with texsim_text_free. */
TEXSIM_API char *texsim_summary_text(const texsim_summary *summary, const texsim_scene *scene,
                                     texsim_error *error);
TEXSIM_API char *texsim_summary_json(const texsim_summary *summary, const texsim_scene *scene,
                                     const char *command, texsim_error *error);

TEXSIM_END
#endif
