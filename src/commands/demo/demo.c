/* The demo: writes each game's world and replays it. */
#include "texsim/demo.h"

#include "base/arena.h"
#include "base/error.h"
#include "base/text.h"
#include "commands/demo/world.h"
#include "report/quantity.h"
#include "scene/game.h"
#include "texsim/sim.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#define ROW "%-17s %9s %11s %17s %12s %11s %13s\n"

static bool name_paths(const char *folder, arena *text, demo_paths *paths, texsim_error *error)
{
    *paths = (demo_paths){folder, arena_printf(text, error, "%s/install", folder),
                          arena_printf(text, error, "%s/scene", folder),
                          arena_printf(text, error, "%s/trace.csv", folder)};
    return paths->install && paths->scene && paths->trace;
}

bool demo_write(const char *game, const char *folder, const texsim_monitor *monitor,
                texsim_error *error)
{
    const demo_world *world = game_find(game)->demo;
    assert(world);
    arena text = {0};
    demo_paths paths;
    bool ok = name_paths(folder, &text, &paths, error) && world->write(&paths, monitor, error);
    arena_free(&text);
    return ok;
}

static void add_row(const demo_run *run, const texsim_summary *summary)
{
    const texsim_figure *rate = texsim_summary_find(summary, "measured.decode_bytes_per_second");
    bool is_measured = !summary->sharpness_unmeasured;
    buffer_printf(run->table, ROW, summary->game, AS_COUNT(run->scene->instance_count),
                  is_measured ? AS_DECIMAL(summary->mips_short.mean, 3) : "-",
                  is_measured ? AS_COUNT(summary->visible_switches) : "-",
                  AS_BYTES(summary->peak_resident_bytes),
                  AS_RATE(summary->peak_read_bytes_per_second), AS_RATE(rate->value));
}

bool demo_replay(const demo_run *run, const texsim_policy *policy, texsim_report_setup report,
                 texsim_error *error)
{
    char *directory = text_printf(error, "%s/run", run->paths.folder);
    /* From the demo's folder, so that the page is the same wherever that is. */
    char scene_path[64], trace_path[64];
    (void)snprintf(scene_path, sizeof scene_path, "%s/scene", run->scene->game);
    (void)snprintf(trace_path, sizeof trace_path, "%s/trace.csv", run->scene->game);
    report.scene_path = scene_path;
    report.trace_path = trace_path;
    report.directory = directory;
    report.scene = run->scene;
    report.trace = run->trace;
    report.command = run->command;
    texsim_report *outputs = directory ? texsim_report_create(&report, error) : NULL;
    texsim_summary *summary = NULL;
    if (outputs) {
        texsim_observer observer = texsim_report_observer(outputs);
        texsim_setup setup = {.scene = run->scene,
                              .options = run->options,
                              .policy = policy,
                              .observers = &observer,
                              .observer_count = 1,
                              .monitor = run->monitor};
        summary = texsim_replay(&setup, run->trace, error);
    }
    bool ok = summary && texsim_report_finish(outputs, summary, error);
    if (ok)
        add_row(run, summary);
    texsim_summary_free(summary);
    texsim_report_free(outputs);
    free(directory);
    return ok;
}

static bool show_world(const demo_world *world, demo_run run, texsim_error *error)
{
    if (!world->write(&run.paths, run.monitor, error))
        return false;
    texsim_scene *scene = texsim_scene_load(run.paths.scene, NULL, run.monitor, error);
    texsim_trace *trace = scene ? texsim_trace_load(run.paths.trace, run.monitor, error) : NULL;
    run.scene = scene;
    run.trace = trace;
    bool ok = trace && (world->show ? world->show(&run, error)
                                    : demo_replay(&run, NULL, (texsim_report_setup){0}, error));
    texsim_trace_free(trace);
    texsim_scene_free(scene);
    return ok;
}

static bool show_worlds(const char *directory, demo_run run, texsim_error *error)
{
    arena text = {0};
    bool ok = true;
    for (const game_descriptor *const *game = game_registry; ok && *game; game++) {
        if (!(*game)->demo)
            continue;
        const char *folder = arena_printf(&text, error, "%s/%s", directory, (*game)->name);
        ok = folder && name_paths(folder, &text, &run.paths, error) &&
             show_world((*game)->demo, run, error);
    }
    arena_free(&text);
    return ok;
}

char *texsim_demo(const char *directory, const texsim_options *options, const char *command,
                  const texsim_monitor *monitor, texsim_error *error)
{
    if (!directory || !options) {
        texsim_fail(error, TEXSIM_ERROR_USAGE, "texsim_demo needs a folder and options");
        return NULL;
    }
    buffer table = {0}, remarks = {0};
    buffer_printf(
        &table, "Three made-up worlds in the games' own file formats, and a level in glTF:\n\n" ROW,
        "", "instances", "mips short", "visible switches", "peak memory", "peak read",
        "real decodes");
    buffer_text(
        &remarks,
        "\nMips short is how much blurrier streaming made the picture, on average: 1 is half the\n"
        "sharpness. A visible switch changes an instance by half a mip or more. Both are assumed "
        "measures.\n");
    demo_run run = {.options = options,
                    .monitor = monitor,
                    .command = command,
                    .table = &table,
                    .remarks = &remarks};
    bool ok = show_worlds(directory, run, error) && buffer_check(&remarks, error);
    buffer_append(&table, remarks.data, remarks.size);
    char *text = ok ? buffer_take_text(&table, error) : NULL;
    buffer_free(&table);
    buffer_free(&remarks);
    return text;
}
