/* The options that have a field in texsim_options. Those of one game were released so; a new one
 * goes in its game's descriptor. Add rows only at the end, since `given` goes by index. */
#include "base/array.h"
#include "base/limits.h"
#include "engine/options.h"
#include "texsim/trace.h"

#include <math.h>

#define FIELD(member) .offset = offsetof(texsim_options, member)

/* clang-format off */
static const option_row rows[] = {
    {{"fps", "N|trace", "frames per second, or one frame for each row of the trace", .modelled = true},
     OPTION_NUMBER, 0.001, 100000, "trace", TEXSIM_FPS_TRACE, FIELD(fps), .initial = 60},
    {{"fov", "DEGREES|trace", "vertical field of view, in place of the trace's", .modelled = true},
     OPTION_NUMBER, 0.01, 179, "trace", 0, FIELD(fov)},
    {{"from", "SECONDS", "where the measured window starts, in the trace's time", .modelled = true},
     OPTION_NUMBER, -1e12, 1e12, "start", -INFINITY, FIELD(from), .initial = -INFINITY},
    {{"to", "SECONDS", "where the measured window ends", .modelled = true},
     OPTION_NUMBER, -1e12, 1e12, "end", INFINITY, FIELD(to), .initial = INFINITY},
    {{"activation", "range|all", "which instances are active", .modelled = true, .assumed = true},
     OPTION_CHOICE, FIELD(activation)},
    {{"border-scale", "X", "multiplies every switch distance", .modelled = true},
     OPTION_NUMBER, 0, 1e6, FIELD(border_scale), .initial = 1},
    {{"budget", "BYTES", "limit on resident and loading bytes, such as 512MiB", .modelled = true, .assumed = true},
     OPTION_BYTES, 0, 0x1p53, "none", (double)TEXSIM_NO_BUDGET, FIELD(budget), .initial = (double)TEXSIM_NO_BUDGET},
    {{"linger", "SECONDS", "how long a texture stays in memory after it was last needed", .modelled = true, .assumed = true},
     OPTION_NUMBER, 0, 1e12, FIELD(linger), .initial = 5},
    {{"clock", "model|live", "a modelled device, or this machine in real time", .modelled = true},
     OPTION_CHOICE, FIELD(clock)},
    {{"speed", "X", "how much faster than real time the live clock runs", .modelled = true},
     OPTION_NUMBER, 0.001, 1e6, FIELD(speed), .initial = 1},
    {{"device", "NAME", "nvme, sata-ssd, hdd, sd-card, gpu-decode, instant, or a JSON profile", .modelled = true, .assumed = true},
     OPTION_DEVICE, FIELD(device)},
    {{"decode", "once|all|none", "really decode each file once, at every load, or never", .modelled = false},
     OPTION_CHOICE, FIELD(decode)},
    {{"selection", "event|scan", "check an instance only when it could change, or in every frame", .modelled = false},
     OPTION_CHOICE, FIELD(selection)},
    {{"threads", "N", "threads that read and decode", .modelled = false},
     OPTION_WHOLE, 1, LIMIT_THREADS, "cores", 0, FIELD(threads)},

    {{"residency", "both|on-demand", "keep both forms as the game does, or load full ones when wanted", "elden-ring", .modelled = true},
     OPTION_CHOICE, FIELD(residency)},
    {{"start", "cold|warm", "start as after a load, or with the ramp over", "elden-ring", .modelled = true, .assumed = true},
     OPTION_CHOICE, FIELD(start)},
    {{"unswitched", "full|low", "how an instance without a border (switch distance) is drawn", "elden-ring", .modelled = true, .assumed = true},
     OPTION_CHOICE, FIELD(unswitched), .initial = TEXSIM_LOW},
    {{"pressure", "STEP", "the memory balancer's first step, 0 to 4", "elden-ring", .modelled = true},
     OPTION_WHOLE, 0, TEXSIM_MAX_PRESSURE, "auto", TEXSIM_PRESSURE_AUTO, FIELD(pressure), .initial = TEXSIM_PRESSURE_AUTO},

    {{"screen-height", "PIXELS", "the screen that sharpness is judged by", .modelled = true, .assumed = true},
     OPTION_WHOLE, 1, 100000, FIELD(screen_height), .initial = 1080},

    {{"tiles-per-frame", "N", "most clipmap tiles rebuilt in a frame", "forza-horizon", .modelled = true, .assumed = true},
     OPTION_WHOLE, 1, 1e9, "unlimited", 0, FIELD(tiles_per_frame)},
    {{"modulate", "0|1|2", "sample the modulate map once a block, at each texel, or at block corners", "forza-horizon", .modelled = true, .assumed = true},
     OPTION_CHOICE, FIELD(modulate), .initial = TEXSIM_MODULATE_TEXEL},
    {{"diagonal-check", "on|off", "whether the BC1 encoder chooses its box's diagonal", "forza-horizon", .modelled = true, .assumed = true},
     OPTION_CHOICE, FIELD(diagonal_check)},
    {{"sharpness", "K", "of the height blend between layers, 0 to 0.99", "forza-horizon", .modelled = true, .assumed = true},
     OPTION_NUMBER, 0, 0.99, FIELD(sharpness)},

    {{"policy", "GAME", "replay under another rule, such as elden-ring, sunset-overdrive or per-mip", .modelled = true},
     OPTION_GAME, .word = "scene", FIELD(policy)},
    {{"alignment", "BYTES", "round each texture's memory up to this, such as 64KiB", .modelled = true},
     OPTION_BYTES, 1, 0x1p30, FIELD(alignment), .initial = 1},
    {{"window", "SECONDS", "the time over which peak rates are measured", .modelled = true},
     OPTION_NUMBER, 0.001, 1e6, FIELD(window), .initial = 1},
};
/* clang-format on */

const option_table field_options = {rows, COUNT_OF(rows)};
