/* texsim import trace: another tool's camera file, or a tour of a scene, to a trace table. */
#include "commands.h"
#include "inputs.h"

#include <texsim/import_trace.h>

/* The choices of --format are in the order of texsim_camera_format. */
static const cli_flag flags[] = {
    {.name = "out", .value = "TRACE", .help = "the trace table to write", .required = true},
    {.name = "format",
     .value = "detect|trace|route|gltf|tum|chan|unreal|columns",
     .help = "what FILE is (default: detect)"},
    {.name = "columns",
     .value = "LIST",
     .help = "read any delimited text: time,x,y,z,-,fov_y in order, or time=T,x=PosX,..."},
    {.name = "fps", .value = "N", .help = "the rate of a file that counts frames (default 24)"},
    {.name = "time-unit", .value = "s|ms|us|ns", .help = "of a time column (default: s)"},
    {.name = "aperture",
     .value = "MM",
     .help = "the angle's column is a focal length, on a film this high"},
    {.name = "camera",
     .value = "NAME",
     .help = "which glTF camera, by name or by number from 1 (default: the first that moves)"},
    {.name = "scene",
     .value = "SCENE",
     .help = "move a route into this scene's coordinates, and check that any path comes near it"},
    {.name = "axes",
     .value = "A,B,C",
     .help = "what x, y and z are taken from, such as x,z,y (default: by format)"},
    {.name = "scale", .value = "FACTOR", .help = "multiply positions"},
    {.name = "heading",
     .value = "DEGREES",
     .help = "then turn them about the y axis, from +z towards +x"},
    {.name = "offset", .value = "X,Y,Z", .help = "then move them, in metres"},
    {.name = "follow-camera", .help = "the path is the player's: put the camera behind and above"},
    {.name = "fov",
     .value = "DEGREES",
     .help = "the vertical field of view, in place of the file's or 43"},
    {.name = "tour", .value = "SCENE", .help = "make a path through this scene, in place of FILE"},
    {.name = "via",
     .value = "NAME,NAME",
     .help = "take the tour through these named places of the scene, in order"},
    {.name = "duration", .value = "SECONDS", .help = "of a tour (default: one pass, at most 600)"},
    {.name = "speed", .value = "M/S", .help = "of a tour (default: 5, or 10 in a large scene)"},
    {0},
};

/* `names` ends with NULL. */
static bool lacks_flags(const cli *invocation, const char *const *names, const char *reason)
{
    for (; *names; names++)
        if (cli_has(invocation, *names))
            return texsim_fail(invocation->error, TEXSIM_ERROR_USAGE, "--%s %s; leave it out",
                               *names, reason);
    return true;
}

static bool read_options(const cli *invocation, texsim_trace_import *options)
{
    static const char *const tour_flags[] = {"via", "duration", "speed", NULL};
    static const double time_units[] = {1, 1e-3, 1e-6, 1e-9};
    int format = TEXSIM_CAMERA_DETECT;
    int time_unit = -1;
    if (!cli_choice(invocation, "format", &format) ||
        !cli_choice(invocation, "time-unit", &time_unit))
        return false;
    *options = (texsim_trace_import){.format = (texsim_camera_format)format,
                                     .columns = cli_text(invocation, "columns"),
                                     .time_unit = time_unit < 0 ? 0 : time_units[time_unit],
                                     .camera = cli_text(invocation, "camera"),
                                     .axes = cli_text(invocation, "axes"),
                                     .follow_camera = cli_has(invocation, "follow-camera")};
    return lacks_flags(invocation, tour_flags, "applies only to --tour") &&
           cli_positive(invocation, "fps", &options->fps) &&
           cli_positive(invocation, "aperture", &options->aperture) &&
           cli_positive(invocation, "scale", &options->scale) &&
           cli_positive(invocation, "fov", &options->fov_y) &&
           cli_number(invocation, "heading", &options->heading) &&
           cli_point(invocation, "offset", &options->offset);
}

static texsim_trace *convert(const cli *invocation, const char **source)
{
    const char *directory = cli_text(invocation, "scene");
    texsim_trace_import options;
    texsim_scene *scene = NULL;
    if (!read_options(invocation, &options) ||
        (directory && !(scene = inputs_load_scene(invocation, directory))))
        return NULL;
    options.scene = scene;
    texsim_camera_format format = TEXSIM_CAMERA_DETECT;
    texsim_trace *trace = texsim_import_trace(invocation->operands[0], &options, &format,
                                              invocation->monitor, invocation->error);
    *source = texsim_camera_format_name(format);
    texsim_scene_free(scene);
    return trace;
}

static texsim_trace *make_tour(const cli *invocation)
{
    static const char *const file_flags[] = {
        "format", "columns", "fps",     "time-unit", "aperture",      "camera", "scene",
        "axes",   "scale",   "heading", "offset",    "follow-camera", NULL};
    texsim_tour options = {.via = cli_text(invocation, "via")};
    if (!lacks_flags(invocation, file_flags, "does not apply to --tour") ||
        !cli_positive(invocation, "duration", &options.duration) ||
        !cli_positive(invocation, "speed", &options.speed) ||
        !cli_positive(invocation, "fov", &options.fov_y))
        return NULL;
    texsim_scene *scene = inputs_load_scene(invocation, cli_text(invocation, "tour"));
    texsim_trace *trace = scene ? texsim_tour_create(scene, &options, invocation->error) : NULL;
    texsim_scene_free(scene);
    return trace;
}

static cli_status run(cli *invocation)
{
    bool tours = cli_has(invocation, "tour");
    if (tours == (invocation->operand_count > 0)) {
        texsim_fail(invocation->error, TEXSIM_ERROR_USAGE,
                    "give either a camera FILE or --tour SCENE");
        return CLI_FAILED;
    }
    const char *source = "a tour";
    const char *out = cli_text(invocation, "out");
    texsim_trace *trace = tours ? make_tour(invocation) : convert(invocation, &source);
    char *figures = trace ? texsim_trace_describe(trace, invocation->error) : NULL;
    bool ok = figures && texsim_trace_save(trace, out, invocation->error) &&
              cli_printf(invocation, "Wrote %s from %s: %s\n", out, source, figures);
    texsim_text_free(figures);
    texsim_trace_free(trace);
    return ok ? CLI_DONE : CLI_FAILED;
}

const cli_command import_trace_command = {
    .name = "import trace",
    .summary = "make a trace from a recorded camera path, or a tour of a scene",
    .operands = "[FILE]",
    .max_operands = 1,
    .flags = flags,
    .example = "texsim import trace route.json --scene limgrave --follow-camera --out walk.csv",
    .run = run,
};
