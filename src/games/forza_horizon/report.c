/* What the ground adds to a replay's outputs: its measure of blur, and the rings' pictures. */
#include "games/forza_horizon/game.h"
#include "games/forza_horizon/snapshot.h"
#include "report/game_report.h"

/* The ground is blurry where its tiles are stale, whichever files have arrived. */
static const game_blur stale_ground = {
    .figure = "stale_frames",
    .out_of = "frames",
    .heading = "stale frames",
    .axis = "frames with stale tiles",
    .meaning = "The ground's blur is its frames with stale tiles.",
    .if_none = "the ground keeps up",
    .if_some = "the ground falls behind in",
    .noun = "frame",
    .title = "Frames with stale ground",
    .details = {{"At worst ", "peak_stale_tiles", " tiles are stale."},
                {"The device and the tile limit sustain ", "highest_speed.sustained", "."}},
};

static bool put_pictures(const texsim_report_setup *setup, output_set *set, texsim_error *error)
{
    return !setup->rings || snapshot_put(setup->rings, set, error);
}

static bool drop_pictures(output_set *set, texsim_error *error)
{
    return snapshot_put(NULL, set, error);
}

const game_report forza_horizon_report = {&stale_ground, put_pictures, drop_pictures};
