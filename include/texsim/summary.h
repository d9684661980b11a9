/* The result of a replay. */
#ifndef TEXSIM_SUMMARY_H
#define TEXSIM_SUMMARY_H

#include "texsim/options.h"
#include "texsim/trace.h"

TEXSIM_BEGIN

typedef enum texsim_unit {
    TEXSIM_UNIT_COUNT,
    TEXSIM_UNIT_BYTES,
    TEXSIM_UNIT_BYTES_PER_SECOND,
    TEXSIM_UNIT_SECONDS,
    TEXSIM_UNIT_METRES_PER_SECOND,
    TEXSIM_UNIT_RATIO
} texsim_unit;

/* A number under its name in summary.json. A dot steps into an object, or with a number after it
 * into an array: "initial_load.read_bytes", "tiles_written.0". */
typedef struct texsim_figure {
    const char *name;
    texsim_unit unit;
    double value; /* NAN if there is none */
} texsim_figure;

/* A rule that no game documents and that the result depends on. */
typedef struct texsim_assumption {
    const char *name; /* the option that sets it, where one does */
    const char *text;
} texsim_assumption;

/* How long the picture took to stop sharpening after the start, a load or a cut. */
typedef struct texsim_settle {
    const char *after; /* "start", "load" or "cut" */
    double time;
    double seconds; /* NAN if the next load or cut, or the end, came first */
} texsim_settle;

/* The longest time that an instance spent at level 0 without being drawn full. */
typedef struct texsim_pop_in {
    uint32_t instance; /* TEXSIM_NONE if none ever did */
    double time;       /* when the wait began */
    double seconds;
} texsim_pop_in;

typedef struct texsim_asset_totals {
    uint64_t peak_resident_bytes;
    uint64_t bytes_at_peak; /* resident in the frame of the replay's peak */
    uint64_t read_bytes, decoded_bytes;
    uint64_t loads, reloads;
    double blurry_instance_seconds; /* instances that waited for its full form */
} texsim_asset_totals;

/* Wall-clock figures of the real reads and decodes, which differ from run to run. */
typedef struct texsim_measured {
    double wall_seconds;
    uint32_t threads;
    uint64_t files, failed_files;
    uint64_t read_bytes, decoded_bytes;
    double read_seconds, decode_seconds; /* summed over the threads */
    double busy_seconds;                 /* while at least one job ran */
    uint64_t late_frames;                /* of the live clock */
} texsim_measured;

/* Figures cover the measured window and leave out the initial load; the digest covers all.
 * The library allocates a summary and owns all that it points to. */
typedef struct texsim_summary {
    const char *game;
    texsim_options options; /* as they applied */
    double start_time, end_time;
    uint64_t frames, switches;
    uint64_t peak_wanted_bytes, peak_needed_bytes, peak_resident_bytes;
    uint64_t peak_in_use_bytes;      /* what never switching would hold */
    uint64_t peak_over_budget_bytes; /* from forms that must be resident */
    double peak_resident_time;
    uint64_t read_bytes, decoded_bytes;
    struct {
        uint64_t read_bytes, decoded_bytes;
    } initial_load;
    double peak_read_bytes_per_second, peak_decode_bytes_per_second;
    double peak_asked_read_bytes_per_second, peak_asked_decode_bytes_per_second;
    uint64_t loads, reloads, cancelled_loads, evictions;
    uint64_t refusals; /* times that the budget kept out or pushed out a needed form */
    struct {
        double p50, p95, p99, max; /* NAN without loads */
    } load_latency;
    double blurry_instance_seconds, missing_instance_seconds;
    double longest_settle_seconds; /* NAN if none settled */
    texsim_pop_in worst_pop_in;
    char digest[17];
    texsim_measured measured;

    const texsim_figure *figures; /* every number above, and the policy's own */
    const texsim_settle *settles;
    const texsim_assumption *assumed;
    const char *const *notes; /* sentences that the reader should not miss */
    size_t figure_count, settle_count, assumed_count, note_count;
    size_t first_policy_figure;        /* the figures from here on are the policy's */
    const texsim_asset_totals *assets; /* one for each asset of the scene */
} texsim_summary;

/* NULL if there is no figure of that name. */
TEXSIM_API const texsim_figure *texsim_summary_find(const texsim_summary *summary,
                                                    const char *name);
TEXSIM_API void texsim_summary_free(texsim_summary *summary);

/* For a policy's `summarise`. Text is copied. */
TEXSIM_API bool texsim_summary_add_figure(texsim_summary *summary, texsim_figure figure,
                                          texsim_error *error);
TEXSIM_API bool texsim_summary_add_assumption(texsim_summary *summary, const char *name,
                                              const char *text, texsim_error *error);
TEXSIM_API bool texsim_summary_add_note(texsim_summary *summary, const char *text,
                                        texsim_error *error);

TEXSIM_END
#endif
