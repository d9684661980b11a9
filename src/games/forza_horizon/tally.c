/* Adds the clipmap's figures, assumptions and notes to a summary. */
#include "games/forza_horizon/tally.h"

#include "base/array.h"
#include "games/forza_horizon/speed.h"

#include <math.h>
#include <stdio.h>

void clipmap_tally_add(clipmap_tally *tally, const clipmap_frame *frame)
{
    for (uint32_t number = 0; number < RING_COUNT; number++)
        tally->written[number] += frame->written[number];
    tally->stale_frames += frame->stale > 0;
    tally->peak_written = MAX(tally->peak_written, frame->written_in_all);
    tally->peak_stale = MAX(tally->peak_stale, frame->stale);
    tally->worst_finest_ring = MAX(tally->worst_finest_ring, frame->finest_ring);
}

static bool add_figures(texsim_summary *summary, const texsim_figure *figures, size_t count,
                        texsim_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!texsim_summary_add_figure(summary, figures[i], error))
            return false;
    return true;
}

static bool add_tiles(const clipmap_tally *tally, texsim_summary *summary, texsim_error *error)
{
    for (uint32_t number = 0; number < RING_COUNT; number++) {
        char name[32];
        snprintf(name, sizeof name, "tiles_written.%u", number);
        texsim_figure written = {name, TEXSIM_UNIT_COUNT, (double)tally->written[number]};
        if (!texsim_summary_add_figure(summary, written, error))
            return false;
    }
    const texsim_figure figures[] = {
        {"initial_tiles", TEXSIM_UNIT_COUNT, tally->initial_tiles},
        {"peak_tiles_per_frame", TEXSIM_UNIT_COUNT, tally->peak_written},
        {"peak_stale_tiles", TEXSIM_UNIT_COUNT, tally->peak_stale},
        {"stale_frames", TEXSIM_UNIT_COUNT, (double)tally->stale_frames},
        {"worst_finest_ring", TEXSIM_UNIT_COUNT, tally->worst_finest_ring}};
    return add_figures(summary, figures, COUNT_OF(figures), error);
}

/* 0 if the trace's own rows span no time. */
static double frame_rate(const texsim_summary *summary)
{
    if (summary->options.fps != TEXSIM_FPS_TRACE)
        return summary->options.fps;
    double seconds = summary->end_time - summary->start_time;
    return seconds > 0 ? (double)(summary->frames - 1) / seconds : 0;
}

static bool add_speeds(const texsim_scene *scene, const cell_index *cells, texsim_summary *summary,
                       texsim_error *error)
{
    double device,
        tiles = speed_of_tile_rate(summary->options.tiles_per_frame * frame_rate(summary));
    if (!speed_of_device(scene, cells, &summary->options.device, &device, error))
        return false;
    const texsim_figure figures[] = {
        {"highest_speed.device", TEXSIM_UNIT_METRES_PER_SECOND, device},
        {"highest_speed.tile_limit", TEXSIM_UNIT_METRES_PER_SECOND, tiles},
        {"highest_speed.sustained", TEXSIM_UNIT_METRES_PER_SECOND, fmin(device, tiles)}};
    return add_figures(summary, figures, COUNT_OF(figures), error);
}

static bool add_measured(const compositor *pixels, texsim_summary *summary, texsim_error *error)
{
    compositor_totals done = pixels ? compositor_work_done(pixels) : (compositor_totals){0};
    double rate = done.tiles > 0 ? (double)done.tiles / done.seconds : NAN;
    const texsim_figure figures[] = {
        {"measured.composited_tiles", TEXSIM_UNIT_COUNT, (double)done.tiles},
        {"measured.composite_seconds", TEXSIM_UNIT_SECONDS, done.seconds},
        {"measured.highest_composite_speed", TEXSIM_UNIT_METRES_PER_SECOND,
         speed_of_tile_rate(rate)}};
    return add_figures(summary, figures, COUNT_OF(figures), error);
}

static bool add_assumptions(texsim_summary *summary, texsim_error *error)
{
    static const texsim_assumption assumed[] = {
        {"ring-size", "ring 0 has 256 texels a metre and each further ring half as many; each is "
                      "centred on the camera to the nearest tile"},
        {"tiles-per-frame", "tiles that enter a ring are written coarse ring first and nearest "
                            "first, once all the files of their cell have arrived"},
        {"top-files", "rings 0 and 1 need the top files of a cell's layers, which are asked for "
                      "80 m before ring 1 can reach the cell"},
        {"modulate", "all rings share one modulate mode, diagonal check and sharpness, which "
                     "change only the composited pixels"}};
    for (size_t i = 0; i < COUNT_OF(assumed); i++)
        if (!texsim_summary_add_assumption(summary, assumed[i].name, assumed[i].text, error))
            return false;
    return true;
}

bool clipmap_tally_summarise(const clipmap_tally *tally, const texsim_scene *scene,
                             const cell_index *cells, const compositor *pixels,
                             texsim_summary *summary, texsim_error *error)
{
    return add_tiles(tally, summary, error) && add_speeds(scene, cells, summary, error) &&
           add_measured(pixels, summary, error) && add_assumptions(summary, error) &&
           texsim_summary_add_note(summary,
                                   "Memory includes 17.5 MiB for the colour of the seven rings, "
                                   "and not their other channels, whose sizes are not known.",
                                   error) &&
           texsim_summary_add_note(summary,
                                   "Normal files and height record 0 are counted in bytes and "
                                   "never decoded, since nobody has published their layout.",
                                   error);
}
