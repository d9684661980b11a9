/* The settings of a replay: take the defaults, edit them, and pass them on. */
#ifndef TEXSIM_OPTIONS_H
#define TEXSIM_OPTIONS_H

#include "texsim/device.h"
#include "texsim/scene.h"

TEXSIM_BEGIN

/* As a budget: there is no limit on memory. */
#define TEXSIM_NO_BUDGET UINT64_MAX
/* As a pressure step: 0, or the balancer's choice under a budget. */
#define TEXSIM_PRESSURE_AUTO (-1)

/* What decides when a load ends. */
typedef enum texsim_clock {
    TEXSIM_CLOCK_MODEL, /* the modelled device, with repeatable results */
    TEXSIM_CLOCK_LIVE   /* this machine, in real time */
} texsim_clock;

/* Which loads are also really read and decoded, under the model clock. */
typedef enum texsim_decode {
    TEXSIM_DECODE_ONCE, /* the first of each file */
    TEXSIM_DECODE_ALL,  /* every load */
    TEXSIM_DECODE_NONE  /* no load */
} texsim_decode;

/* How levels are stepped. Both ways give the same results. */
typedef enum texsim_selection {
    TEXSIM_SELECTION_EVENT, /* only when they could change */
    TEXSIM_SELECTION_SCAN   /* all of them, in every frame */
} texsim_selection;

/* Which instances are active. */
typedef enum texsim_activation {
    TEXSIM_ACTIVATION_RANGE, /* those within their draw distance and their range */
    TEXSIM_ACTIVATION_ALL    /* all, at all times */
} texsim_activation;

/* When a full form is loaded. */
typedef enum texsim_residency {
    TEXSIM_RESIDENCY_BOTH,     /* together with the low form */
    TEXSIM_RESIDENCY_ON_DEMAND /* when a level wants it */
} texsim_residency;

/* The state of Elden Ring's ramp in the first frame. */
typedef enum texsim_start {
    TEXSIM_START_COLD, /* at its start, as after a map load */
    TEXSIM_START_WARM  /* over */
} texsim_start;

/* Where Forza Horizon's shaders sample the modulate map: their modes 0, 1 and 2. */
typedef enum texsim_modulate {
    TEXSIM_MODULATE_BLOCK,  /* once for each block of 4 x 4 texels */
    TEXSIM_MODULATE_TEXEL,  /* at each texel */
    TEXSIM_MODULATE_CORNERS /* at each block's corners */
} texsim_modulate;

/* Whether Forza Horizon's BC1 encoder chooses the diagonal of its colour box. */
typedef enum texsim_diagonal { TEXSIM_DIAGONAL_ON, TEXSIM_DIAGONAL_OFF } texsim_diagonal;

/* Always start from texsim_options_default. */
typedef struct texsim_options {
    /* Frames a second, or TEXSIM_FPS_TRACE. Default 60. */
    double fps;
    /* Degrees of vertical field of view that replace the camera's. Default 0, which keeps it. */
    double fov;
    /* Seconds of the trace between which figures are counted. Default -INFINITY to INFINITY. */
    double from, to;
    /* Which instances are active. Default TEXSIM_ACTIVATION_RANGE. */
    texsim_activation activation;
    /* Multiplies both thresholds of every level. Default 1. */
    double border_scale;
    /* Bytes that may be resident or loading. Default TEXSIM_NO_BUDGET. */
    uint64_t budget;
    /* Seconds that a form stays resident after it is last needed. Default 5. */
    double linger;
    /* What decides when a load ends. Default TEXSIM_CLOCK_MODEL. */
    texsim_clock clock;
    /* How many times faster than real time the live clock runs. Default 1. */
    double speed;
    /* The machine of the model clock. Default "nvme". */
    texsim_device device;

    /* The next three never change a modelled result. */

    /* Which loads are really decoded. Default TEXSIM_DECODE_ONCE. */
    texsim_decode decode;
    /* How levels are stepped. Default TEXSIM_SELECTION_EVENT. */
    texsim_selection selection;
    /* Threads that read and decode. Default 0, which is one for each core. */
    uint32_t threads;

    /* Elden Ring: when a full form is loaded. Default TEXSIM_RESIDENCY_BOTH. */
    texsim_residency residency;
    /* Elden Ring: the ramp in the first frame. Default TEXSIM_START_COLD. */
    texsim_start start;
    /* Elden Ring: the level of an instance without a border. Default TEXSIM_LOW. */
    texsim_level unswitched;
    /* Elden Ring: the first pressure step, 0 to 4. Default TEXSIM_PRESSURE_AUTO. */
    int pressure;

    /* Pixels from the top of the screen to its bottom. Default 1080. */
    uint32_t screen_height;

    /* Forza Horizon: the most tiles written in a frame. Default 0, which is no limit. */
    uint32_t tiles_per_frame;

    /* The next three change only Forza Horizon's composited pixels. */

    /* Where the modulate map is sampled. Default TEXSIM_MODULATE_TEXEL. */
    texsim_modulate modulate;
    /* Whether the BC1 encoder chooses its diagonal. Default TEXSIM_DIAGONAL_ON. */
    texsim_diagonal diagonal_check;
    /* How hard the height blend between layers is, 0 to 0.99. Default 0. */
    double sharpness;

    /* A bit for each option that texsim_options_set has set, by the option's index. */
    uint64_t given;
    /* The options that have no field here. Use texsim_options_set and texsim_options_get. */
    double game_values[32];
    /* The game whose rule to replay under; see repackage.h. Default "": the scene's own. */
    char policy[32];
    /* Bytes that each texture's memory is rounded up to, or each form's in a scene without texture
     * sizes. Default 1. */
    uint64_t alignment;
    /* Seconds over which the peak rates are taken. Default 1. */
    double window;
    TEXSIM_RESERVED(58);
} texsim_options;

/* Every option at its default. */
TEXSIM_API texsim_options texsim_options_default(void);

/* Sets an option as the command line spells it, without the dashes: "budget" to "512MiB". */
TEXSIM_API bool texsim_options_set(texsim_options *options, const char *name, const char *value,
                                   texsim_error *error);

/* Refuses a value that is out of its option's range. */
TEXSIM_API bool texsim_options_check(const texsim_options *options, texsim_error *error);

/* Describes one option, for help, sweeps and the summary's settings. */
typedef struct texsim_option {
    /* As the command line spells it, without the dashes: "screen-height". */
    const char *name;
    /* A placeholder such as "SECONDS", or the choices: "cold|warm". */
    const char *value;
    /* One line for people. */
    const char *help;
    /* The only game that it applies to; NULL for all. */
    const char *game;
    /* False if it cannot change a modelled result. */
    bool modelled;
    /* It sets a rule that no game documents. */
    bool assumed;
} texsim_option;

/* How many options there are. Their indices run from 0. */
TEXSIM_API size_t texsim_option_count(void);
/* The option of that index, which lasts for ever; NULL if there is none. */
TEXSIM_API const texsim_option *texsim_option_at(size_t index);
/* The index of the option of that name, or TEXSIM_NONE. An underscore matches a dash. */
TEXSIM_API uint32_t texsim_option_find(const char *name);

/* The value of one option. */
typedef struct texsim_option_value {
    /* As texsim_options_set reads it. A device gives its name. */
    char text[64];
    /* In the option's own unit; NAN if the value is a word. */
    double number;
} texsim_option_value;

/* The value of the option of that index; empty text and NAN if there is no such option. */
TEXSIM_API texsim_option_value texsim_options_get(const texsim_options *options, size_t index);

TEXSIM_END
#endif
