/* A replay's results as text, and as a folder of tables, pictures and a page. */
#ifndef TEXSIM_REPORT_H
#define TEXSIM_REPORT_H

#include "texsim/records.h"
#include "texsim/rings.h"

TEXSIM_BEGIN

/* What a report is of, and where it goes. Start from {0}. All that it points to must outlive the
 * report. */
typedef struct texsim_report_setup {
    /* The folder to write, which is created if necessary. Required. */
    const char *directory;
    /* The scene that is replayed. Required. */
    const texsim_scene *scene;
    /* The trace that is replayed; NULL if you step the simulation yourself, for as long as you
     * like. */
    const texsim_trace *trace;
    /* The command line, which summary.json records. Default NULL: none. */
    const char *command;
    /* Also writes perfetto.json, a Chrome trace-event file. Default false. */
    bool perfetto;
    /* The rings whose pictures to add. Default NULL: none. */
    const texsim_rings *rings;
    /* The paths of the scene and the trace, as a command line would give them. They make the page's
     * title, and the `texsim explain` command that it shows. Default NULL: placeholders. */
    const char *scene_path, *trace_path;
    /* The values of that command's --root and --device. Default NULL: none, and the device's name.
     */
    const char *root_path, *device_path;
    TEXSIM_RESERVED(12);
} texsim_report_setup;

/* The files of one replay, while they are being written. Its memory does not grow with the number
 * of frames. */
typedef struct texsim_report texsim_report;

/* Begins a report. Until it is finished, the folder keeps whatever result it held. */
TEXSIM_API texsim_report *texsim_report_create(const texsim_report_setup *setup,
                                               texsim_error *error);

/* What feeds the report. Put it in the setup of one simulation. */
TEXSIM_API texsim_observer texsim_report_observer(texsim_report *report);

/* Writes the rest from that simulation's summary, and puts all the files in place together. Call it
 * once. */
TEXSIM_API bool texsim_report_finish(texsim_report *report, const texsim_summary *summary,
                                     texsim_error *error);

/* Discards the files of a report that was not finished. */
TEXSIM_API void texsim_report_free(texsim_report *report);

/* The summary that `texsim replay` prints, for the scene that was replayed. Free it with
 * texsim_text_free. */
TEXSIM_API char *texsim_summary_text(const texsim_summary *summary, const texsim_scene *scene,
                                     texsim_error *error);

/* The content of summary.json. `command` may be NULL. Free it with texsim_text_free. */
TEXSIM_API char *texsim_summary_json(const texsim_summary *summary, const texsim_scene *scene,
                                     const char *command, texsim_error *error);

TEXSIM_END
#endif
