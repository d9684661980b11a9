/* The per-mip part of the demo: a glTF level, imported, replayed, and compared under each policy.
 */
#include "commands/demo/world.h"

#include "games/per_mip/demo/town.h"
#include "games/per_mip/game.h"
#include "io/path.h"
#include "texsim/import_gltf.h"
#include "texsim/import_trace.h"
#include "texsim/repackage.h"
#include "texsim/sweep.h"

#include <stdlib.h>
#include <string.h>

/* The level's own camera is the trace. */
static bool write_world(const demo_paths *paths, const texsim_monitor *monitor, texsim_error *error)
{
    char *level = path_join(paths->install, TOWN_FILE, error);
    if (!level || !town_write(paths->install, monitor, error)) {
        free(level);
        return false;
    }
    char *summary = texsim_import_gltf(&(texsim_gltf_import){.file = level, .out = paths->scene},
                                       monitor, error);
    texsim_trace *trace = summary ? texsim_import_trace(level, NULL, NULL, monitor, error) : NULL;
    bool ok = trace && texsim_trace_save(trace, paths->trace, error);
    texsim_trace_free(trace);
    free(summary);
    free(level);
    return ok;
}

static bool replay(const demo_run *run, texsim_error *error)
{
    texsim_scene *by_mip = texsim_scene_repackage(run->scene, run->options, error);
    demo_run packaged = *run;
    packaged.scene = by_mip;
    bool ok = by_mip && demo_replay(&packaged, NULL, (texsim_report_setup){0}, error);
    texsim_scene_free(by_mip);
    return ok;
}

/* A sweep's text ends with its verdict. */
static const char *last_paragraph(const char *text)
{
    for (const char *gap; (gap = strstr(text, "\n\n")) != NULL;)
        text = gap + 2;
    return text;
}

/* With both of its forms always resident, Elden Ring's rule would ignore the budget. */
static bool compare_policies(const demo_run *run, texsim_error *error)
{
    static const char *const varied[] = {"policy=elden-ring,sunset-overdrive," PER_MIP,
                                         "budget=1MiB,2MiB,3MiB,4MiB,6MiB,8MiB,12MiB,16MiB"};
    texsim_options options = *run->options;
    char *directory = path_join(run->paths.folder, "compare", error);
    texsim_sweep_setup setup = {.scene = run->scene,
                                .trace = run->trace,
                                .options = &options,
                                .varied = varied,
                                .varied_count = COUNT_OF(varied),
                                .directory = directory,
                                .monitor = run->monitor};
    char *text = directory && texsim_options_set(&options, "residency", "on-demand", error)
                     ? texsim_sweep(&setup, error)
                     : NULL;
    bool ok = text != NULL;
    if (ok)
        buffer_printf(run->remarks,
                      "\nThe glTF level was repackaged for each policy (assumed), and replayed on "
                      "demand under eight budgets.\n%s",
                      last_paragraph(text));
    free(directory);
    free(text);
    return ok;
}

static bool show(const demo_run *run, texsim_error *error)
{
    return replay(run, error) && compare_policies(run, error);
}

const demo_world per_mip_demo = {write_world, show};
