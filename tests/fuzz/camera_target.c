/* A trace table or any camera file, sampled into frames. The first byte picks the options. */
#include "base/array.h"
#include "base/error.h"
#include "support/damage.h"
#include "trace/import/readers.h"

#include <math.h>
#include <stdlib.h>

#define MOST_FRAMES 200

FUZZ_TARGET(camera);

static bool walk_frames(const texsim_trace *trace, double fps, texsim_error *error)
{
    texsim_frames *frames = texsim_frames_create(trace, fps, error);
    if (!frames)
        return false;
    texsim_frame frame;
    for (int i = 0; i < MOST_FRAMES && texsim_frames_next(frames, &frame); i++)
        if (!isfinite(frame.time + texsim_distance(frame.camera.position, (texsim_vec3){0})))
            abort();
    texsim_frames_free(frames);
    return true;
}

FUZZ_TARGET(camera)
{
    static const texsim_trace_import choices[] = {
        {.format = TEXSIM_CAMERA_DETECT},
        {.format = TEXSIM_CAMERA_CHAN, .aperture = 24},
        {.columns = "time=T,x=A,y=B,z=C,event=E", .follow_camera = true},
        {.columns = "x,-,y,z,fov_y", .heading = 30},
    };
    if (input.size == 0)
        return FAIL(error, TEXSIM_ERROR_INPUT, "the input is empty");
    /* A glTF file's other files are looked for in a folder that does not exist. */
    camera_file file = {.path = "no-such-folder/camera",
                        .bytes = {input.data + 1, input.size - 1},
                        .options = &choices[input.data[0] % COUNT_OF(choices)]};
    texsim_camera_format format;
    texsim_trace *trace = camera_import(&file, &format, error);
    bool ok = trace && walk_frames(trace, TEXSIM_FPS_TRACE, error) && walk_frames(trace, 2, error);
    texsim_trace_free(trace);
    return ok;
}
