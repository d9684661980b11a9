/* A small scene along the X axis, and a simulation that a test steps by hand. Its device is
 * instant and its start warm until the test sets them otherwise. */
#ifndef SUPPORT_STAGE_H
#define SUPPORT_STAGE_H

#include "texsim/sim.h"

enum { STAGE_MOST_RECORDS = 256 };

typedef struct stage {
    texsim_scene *scene;
    texsim_trace *trace; /* for the tests that replay */
    texsim_options options;
    const texsim_policy *policy;
    const texsim_monitor *monitor;
    texsim_camera camera;
    texsim_sim *sim; /* from the first step */
    texsim_summary *summary;
    texsim_switch_record switches[STAGE_MOST_RECORDS];
    texsim_load_record loads[STAGE_MOST_RECORDS];
    size_t switch_count, load_count;
} stage;

/* It lasts until the next is opened. */
stage *stage_open(const char *game);
void stage_set(stage *s, const char *option, const char *value);
/* A device that reads so many bytes a second, one load at a time, and decodes at once. */
void stage_set_read_rate(stage *s, double bytes_per_second);

/* These return the row's index. A form of 0 bytes does not exist; a form stores half its bytes. */
uint32_t stage_asset(stage *s, uint64_t low_bytes, uint64_t full_bytes, texsim_pin pin);
/* Gives an asset one square BC1 texture with all of its mips. */
void stage_texture(stage *s, uint32_t asset, uint32_t side);
uint32_t stage_row(stage *s, double border, double play, double scale, double draw_distance);
/* Instance "iN", a 2 m cube that ends at `x`, with a slot for each asset that follows. */
#define STAGE_INSTANCE(s, x, row, ...) \
    stage_instance(s, x, row, (const uint32_t[]){__VA_ARGS__, TEXSIM_NONE})
uint32_t stage_instance(stage *s, double x, uint32_t row, const uint32_t *assets);

/* `events` is as in a trace, "load_end pressure=2", and may be NULL. */
const texsim_frame_record *stage_step(stage *s, double time, double x, const char *events);
/* Ends the steps, or if none was taken, replays the trace. */
const texsim_summary *stage_finish(stage *s);
/* Adds a row to the stage's trace. */
void stage_path(stage *s, double time, double x, const char *events);
texsim_setup stage_setup(const stage *s);

texsim_level stage_level(const stage *s, uint32_t instance);
texsim_form_stage stage_full_form(const stage *s, uint32_t asset);
bool summary_assumes(const texsim_summary *summary, const char *name);

#endif
