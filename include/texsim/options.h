/* The settings of a replay: take the defaults, edit them, and pass them on. */
#ifndef TEXSIM_OPTIONS_H
#define TEXSIM_OPTIONS_H

#include "texsim/device.h"
#include "texsim/scene.h"

TEXSIM_BEGIN

#define TEXSIM_NO_BUDGET UINT64_MAX
#define TEXSIM_PRESSURE_AUTO (-1)

typedef enum texsim_clock { TEXSIM_CLOCK_MODEL, TEXSIM_CLOCK_LIVE } texsim_clock;
typedef enum texsim_decode {
    TEXSIM_DECODE_ONCE,
    TEXSIM_DECODE_ALL,
    TEXSIM_DECODE_NONE
} texsim_decode;
typedef enum texsim_selection { TEXSIM_SELECTION_EVENT, TEXSIM_SELECTION_SCAN } texsim_selection;
typedef enum texsim_activation { TEXSIM_ACTIVATION_RANGE, TEXSIM_ACTIVATION_ALL } texsim_activation;
typedef enum texsim_residency {
    TEXSIM_RESIDENCY_BOTH,
    TEXSIM_RESIDENCY_ON_DEMAND
} texsim_residency;
typedef enum texsim_start { TEXSIM_START_COLD, TEXSIM_START_WARM } texsim_start;
/* Where Forza Horizon's shaders sample the modulate map: their modes 0, 1 and 2. */
typedef enum texsim_modulate {
    TEXSIM_MODULATE_BLOCK,
    TEXSIM_MODULATE_TEXEL,
    TEXSIM_MODULATE_CORNERS
} texsim_modulate;
typedef enum texsim_diagonal { TEXSIM_DIAGONAL_ON, TEXSIM_DIAGONAL_OFF } texsim_diagonal;

typedef struct texsim_options {
    double fps;                   /* 60; or TEXSIM_FPS_TRACE */
    double fov;                   /* 0: the camera's own */
    double from, to;              /* the measured window: -INFINITY to INFINITY */
    texsim_activation activation; /* range */
    double border_scale;          /* 1; multiplies both thresholds of every level */
    uint64_t budget;              /* TEXSIM_NO_BUDGET */
    double linger;                /* 5 */
    texsim_clock clock;           /* model */
    double speed;                 /* 1; of the live clock */
    texsim_device device;         /* nvme; of the model clock */

    /* These three never change a modelled result. */
    texsim_decode decode;       /* once */
    texsim_selection selection; /* event */
    uint32_t threads;           /* 0: one a core */

    /* Elden Ring */
    texsim_residency residency; /* both */
    texsim_start start;         /* cold */
    texsim_level unswitched;    /* low */
    int pressure;               /* TEXSIM_PRESSURE_AUTO: 0, or the balancer's under a budget */

    /* Sunset Overdrive */
    uint32_t screen_height; /* 1080 */

    /* Forza Horizon */
    uint32_t tiles_per_frame; /* 0: no limit */
    /* These three change only the composited pixels. */
    texsim_modulate modulate;       /* texel */
    texsim_diagonal diagonal_check; /* on */
    double sharpness;               /* 0; of the height blend */

    uint64_t given; /* a bit for each option that texsim_options_set has set, by index */
} texsim_options;

TEXSIM_API texsim_options texsim_options_default(void);

/* Sets an option as the command line spells it, without the dashes: "budget" to "512MiB". */
TEXSIM_API bool texsim_options_set(texsim_options *options, const char *name, const char *value,
                                   texsim_error *error);

/* Refuses a value that is out of its option's range. */
TEXSIM_API bool texsim_options_check(const texsim_options *options, texsim_error *error);

/* One table describes the options, for help, sweeps and the summary's settings. */
typedef struct texsim_option {
    const char *name;  /* "screen-height" */
    const char *value; /* a placeholder such as "SECONDS", or the choices: "cold|warm" */
    const char *help;
    const char *game; /* the only game it applies to; NULL for all */
    bool modelled;    /* false if it cannot change a modelled result */
    bool assumed;     /* it sets a rule that no game documents */
} texsim_option;

TEXSIM_API size_t texsim_option_count(void);
TEXSIM_API const texsim_option *texsim_option_at(size_t index);
/* An index, or TEXSIM_NONE. An underscore matches a dash. */
TEXSIM_API uint32_t texsim_option_find(const char *name);

typedef struct texsim_option_value {
    char text[64]; /* as texsim_options_set reads it; a device gives its name */
    double number; /* NAN if the value is a word */
} texsim_option_value;

TEXSIM_API texsim_option_value texsim_options_get(const texsim_options *options, size_t index);

TEXSIM_END
#endif
