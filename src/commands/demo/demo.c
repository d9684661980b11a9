/* The demo: writes each game's world, replays it, and shows what only that game has. */
#include "texsim/demo.h"

#include "base/arena.h"
#include "base/array.h"
#include "base/bytes.h"
#include "commands/demo/capture.h"
#include "commands/demo/worlds.h"
#include "report/quantity.h"
#include "texsim/report.h"
#include "texsim/rings.h"
#include "texsim/sim.h"
#include "texsim/validate.h"

#define RINGS_SECONDS 6.0
#define LINE "%-18s %10s %14s %14s %14s\n"

typedef struct game {
    const char *name;
    bool (*write)(const char *directory, const texsim_monitor *monitor, texsim_error *error);
    bool has_capture, has_rings;
} game;

static const game games[] = {
    {"elden-ring", demo_write_elden_ring, .has_capture = true},
    {"sunset-overdrive", demo_write_sunset_overdrive, .has_capture = false},
    {"forza-horizon", demo_write_forza_horizon, .has_rings = true},
};

typedef struct demo {
    const char *directory, *command;
    const texsim_options *options;
    const texsim_monitor *monitor;
    buffer table, remarks;
    arena memory;
} demo;

/* One game's places, and what is read from them. */
typedef struct world {
    const char *folder, *scene_path, *trace_path, *run, *capture, *validation;
    texsim_scene *scene;
    texsim_trace *trace;
} world;

static bool name_places(demo *d, const game *g, world *w, texsim_error *error)
{
    const struct {
        const char **path;
        const char *name;
    } places[] = {
        {&w->folder, ""},  {&w->scene_path, "/scene"},    {&w->trace_path, "/trace.csv"},
        {&w->run, "/run"}, {&w->capture, "/capture.csv"}, {&w->validation, "/validation"}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        *places[i].path =
            arena_printf(&d->memory, error, "%s/%s%s", d->directory, g->name, places[i].name);
        if (!*places[i].path)
            return false;
    }
    return true;
}

static void add_line(demo *d, const world *w, const texsim_summary *summary)
{
    const texsim_figure *rate = texsim_summary_find(summary, "measured.decode_bytes_per_second");
    buffer_printf(&d->table, LINE, summary->game, AS_COUNT(w->scene->instance_count),
                  AS_BYTES(summary->peak_resident_bytes),
                  AS_RATE(summary->peak_read_bytes_per_second), AS_RATE(rate->value));
}

static bool replay(demo *d, const world *w, texsim_rings *rings, texsim_error *error)
{
    texsim_report_setup outputs = {w->run, w->scene, w->trace, d->command, .rings = rings};
    texsim_report *report = texsim_report_create(&outputs, error);
    if (!report)
        return false;
    texsim_observer observer = texsim_report_observer(report);
    texsim_setup setup = {w->scene,  d->options, rings ? texsim_rings_policy(rings) : NULL,
                          &observer, 1,          d->monitor};
    texsim_summary *summary = texsim_replay(&setup, w->trace, error);
    bool ok = summary && texsim_report_finish(report, summary, error);
    if (ok)
        add_line(d, w, summary);
    texsim_summary_free(summary);
    texsim_report_free(report);
    return ok;
}

static bool validate(demo *d, const world *w, texsim_error *error)
{
    if (!demo_write_capture(w->scene, w->trace, w->capture, d->monitor, error))
        return false;
    texsim_capture *capture = texsim_capture_load(w->capture, d->monitor, error);
    texsim_validate_setup setup = {w->scene, capture, d->options, .monitor = d->monitor};
    texsim_validation *validation = capture ? texsim_validate(&setup, error) : NULL;
    bool ok = validation && texsim_validation_save(validation, w->validation, error);
    if (ok) {
        texsim_tally slots = texsim_validation_tally(validation);
        buffer_printf(
            &d->remarks,
            "\nA synthetic capture of %s, with some forms made wrong on purpose, agrees in "
            "%s of %s slots.\n",
            w->scene->game, AS_COUNT(slots.slots[TEXSIM_VERDICT_AGREE]),
            AS_COUNT(texsim_tally_compared(&slots)));
    }
    texsim_validation_free(validation);
    texsim_capture_free(capture);
    return ok;
}

static bool show_game(demo *d, const game *g, texsim_error *error)
{
    world w = {0};
    if (!name_places(d, g, &w, error) || !g->write(w.folder, d->monitor, error))
        return false;
    w.scene = texsim_scene_load(w.scene_path, NULL, d->monitor, error);
    w.trace = w.scene ? texsim_trace_load(w.trace_path, d->monitor, error) : NULL;
    texsim_rings *rings =
        w.trace && g->has_rings ? texsim_rings_create(w.trace, RINGS_SECONDS, false, error) : NULL;
    bool ok = w.trace && (rings || !g->has_rings) && replay(d, &w, rings, error) &&
              (!g->has_capture || validate(d, &w, error));
    texsim_rings_free(rings);
    texsim_trace_free(w.trace);
    texsim_scene_free(w.scene);
    return ok;
}

char *texsim_demo(const char *directory, const texsim_options *options, const char *command,
                  const texsim_monitor *monitor, texsim_error *error)
{
    demo d = {.directory = directory, .command = command, .options = options, .monitor = monitor};
    buffer_printf(&d.table, "Three made-up worlds, in the games' own file formats:\n\n" LINE, "",
                  "instances", "peak memory", "peak read", "real decodes");
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(games); i++)
        ok = show_game(&d, &games[i], error);
    buffer_append(&d.table, d.remarks.data, d.remarks.size);
    char *text = ok && buffer_check(&d.remarks, error) ? buffer_take_text(&d.table, error) : NULL;
    buffer_free(&d.table);
    buffer_free(&d.remarks);
    arena_free(&d.memory);
    return text;
}
