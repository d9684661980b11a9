/* The result of a replay. */
#ifndef TEXSIM_SUMMARY_H
#define TEXSIM_SUMMARY_H

#include "texsim/options.h"
#include "texsim/trace.h"

TEXSIM_BEGIN

/* What a figure counts, which decides how it is shown. */
typedef enum texsim_unit {
    TEXSIM_UNIT_COUNT,
    TEXSIM_UNIT_BYTES,
    TEXSIM_UNIT_BYTES_PER_SECOND,
    TEXSIM_UNIT_SECONDS,
    TEXSIM_UNIT_METRES_PER_SECOND,
    TEXSIM_UNIT_RATIO /* any other number */
} texsim_unit;

/* One number of a result. */
typedef struct texsim_figure {
    /* Its name in summary.json. A dot steps into an object or, with a number after it, into an
     * array: "initial_load.read_bytes", "tiles_written.0". */
    const char *name;
    /* The unit of `value`. */
    texsim_unit unit;
    /* NAN if it has no value. */
    double value;
} texsim_figure;

/* A rule that no game documents and that the result depends on. */
typedef struct texsim_assumption {
    /* A short name: that of the option that sets it, where one does. */
    const char *name;
    /* The rule, for people. */
    const char *text;
} texsim_assumption;

/* How long streaming took to come to rest after the start, a map load or a cut. */
typedef struct texsim_settle {
    /* "start", "load" or "cut". */
    const char *after;
    /* When that was, in seconds of the trace. */
    double time;
    /* Seconds until it came to rest; NAN if the next load or cut, or the end, came first. */
    double seconds;
    /* Forms that the budget still kept out when it came to rest. */
    uint64_t refused_forms;
    /* Seconds until also no form was refused and the policy had no work left; NAN if never. */
    double complete_seconds;
    TEXSIM_RESERVED(3);
} texsim_settle;

/* The longest time that an instance spent at level 0 without being drawn full. */
typedef struct texsim_pop_in {
    /* The instance's index; TEXSIM_NONE if none ever waited. */
    uint32_t instance;
    /* When the wait began, in seconds of the trace. */
    double time;
    /* How long it lasted. */
    double seconds;
} texsim_pop_in;

/* One asset's share of a replay. */
typedef struct texsim_asset_totals {
    /* The most bytes that it had resident at once. */
    uint64_t peak_resident_bytes;
    /* Its resident bytes in the frame of the whole replay's peak. */
    uint64_t bytes_at_peak;
    /* Stored and decoded bytes of its loads. */
    uint64_t read_bytes, decoded_bytes;
    /* Its loads, and those of them whose form had been resident before. */
    uint64_t loads, reloads;
    /* Seconds that instances at level 0 waited for it, summed over the instances. */
    double blurry_instance_seconds;
    /* Its slots' part of the summary's mean `mips_short`, so the assets add up to that. */
    double mips_short;
    /* Visible switches in which one of its slots changed visibly. */
    uint64_t visible_switches;
    /* Some active instance used it. */
    bool met;
    TEXSIM_RESERVED(6);
} texsim_asset_totals;

/* The instances of one row of draw parameters, in a replay. */
typedef struct texsim_draw_param_totals {
    /* How many the scene has. */
    uint64_t instances;
    /* Their changes of level, and their visible switches. */
    uint64_t switches, visible_switches;
    /* The least d, in metres, from which none of them would switch visibly: 0 if none ever could,
     * and NAN if none has a sized slot. */
    double invisible_from;
    TEXSIM_RESERVED(4);
} texsim_draw_param_totals;

/* A measure of sharpness, in mips, over the samples outside map loads; NAN if there are none. */
typedef struct texsim_mips {
    double mean, p95, max;
} texsim_mips;

/* Wall-clock figures of the real reads and decodes, which differ from run to run. */
typedef struct texsim_measured {
    /* Seconds from creating the simulation to finishing it. */
    double wall_seconds;
    /* Threads that read and decoded. */
    uint32_t threads;
    /* Files that were tried, and those of them that could not be read or decoded. */
    uint64_t files, failed_files;
    /* Bytes that were really read, and really decoded. */
    uint64_t read_bytes, decoded_bytes;
    /* Seconds spent reading and decoding, summed over the threads. */
    double read_seconds, decode_seconds;
    /* Seconds in which at least one job ran. */
    double busy_seconds;
    /* Frames that the live clock started late. */
    uint64_t late_frames;
    /* Forms that really decoded to another size than the scene has. */
    uint64_t wrong_size_forms;
    /* Bytes by which those forms are larger than the scene has them, which no figure counts. */
    uint64_t uncounted_bytes;
    TEXSIM_RESERVED(14);
} texsim_measured;

/* Figures cover the measured window and leave out the initial load; the digest covers all.
 * The library allocates a summary and owns all that it points to. */
typedef struct texsim_summary {
    /* The name of the policy. */
    const char *game;
    /* The options, as they applied. */
    texsim_options options;
    /* The times of the first and last measured frames, in seconds. */
    double start_time, end_time;
    /* Measured frames, and the changes of level in them. */
    uint64_t frames, switches;
    /* The highest values of the frame counters of these names. */
    uint64_t peak_wanted_bytes, peak_needed_bytes, peak_resident_bytes;
    /* The most bytes that both forms of every asset in use would have taken. */
    uint64_t peak_in_use_bytes;
    /* The most bytes by which forms that must be resident exceeded the budget. */
    uint64_t peak_over_budget_bytes;
    /* The time of the first frame with the most resident bytes, in seconds. */
    double peak_resident_time;
    /* Stored and decoded bytes of the loads that ended. */
    uint64_t read_bytes, decoded_bytes;
    /* The same for what the first frame needed, which is loaded before the clock starts. */
    struct {
        uint64_t read_bytes, decoded_bytes;
    } initial_load;
    /* The most bytes of loads that ended, a second, over the option `window`; up to the device's
     * top speed. */
    double peak_read_bytes_per_second, peak_decode_bytes_per_second;
    /* The most bytes of loads that were requested, a second, over that span; outside map loads. */
    double peak_asked_read_bytes_per_second, peak_asked_decode_bytes_per_second;
    /* Loads that ended, those of them whose form had been resident before, loads that were dropped
     * before their end, and resident forms that were dropped. */
    uint64_t loads, reloads, cancelled_loads, evictions;
    /* Times that the budget kept out or pushed out a needed form. */
    uint64_t refusals;
    /* Percentiles of the seconds from a load's request to its end; NAN without loads. */
    struct {
        double p50, p95, p99, max;
    } load_latency;
    /* Seconds, summed over instances, at level 0 but not drawn full, and without a texture. */
    double blurry_instance_seconds, missing_instance_seconds;
    /* The longest of `settles`, finished or not; NAN if there are none. */
    double longest_settle_seconds;
    /* The longest wait of one instance. */
    texsim_pop_in worst_pop_in;
    /* A hash of the frame, switch and load records, as 16 hexadecimal digits. */
    char digest[17];
    /* The real work. */
    texsim_measured measured;

    /* Every number of the summary by name, and then the policy's own. */
    const texsim_figure *figures;
    /* One for the start, and for each map load and cut. */
    const texsim_settle *settles;
    /* The assumed rules that the result depends on. */
    const texsim_assumption *assumed;
    /* Sentences that the reader should not miss. */
    const char *const *notes;
    /* The lengths of those four lists. */
    size_t figure_count, settle_count, assumed_count, note_count;
    /* The figures from this index on are the policy's. */
    size_t first_policy_figure;
    /* One for each asset of the scene. */
    const texsim_asset_totals *assets;

    /* What the scene leaves out. */
    texsim_incomplete incomplete;
    /* The scene's assets, and those that some active instance used. A texture's mips count once. */
    uint64_t asset_count, assets_met;
    /* The same for the assets that come from mods. */
    uint64_t mod_assets, mod_assets_met;
    /* Seconds in which the policy held kA below 1, and so asked for less than usual. */
    double ka_below_1_seconds;
    /* A hash of the trace, as 16 hexadecimal digits; empty if the caller stepped the camera. */
    char trace_hash[17];

    /* Mips that streaming withheld from the screen, and all that it could use and did not get. */
    texsim_mips mips_short, mips_magnified;
    /* Times that an instance's sharpness changed by half a mip or more, outside map loads. */
    uint64_t visible_switches;
    /* Why those three were not measured, as a clause; NULL if they were. */
    const char *sharpness_unmeasured;
    /* The slots of all models, and those of them whose texture has a size. */
    uint64_t slots, sized_slots;
    /* One for each row of the scene's draw parameters. */
    const texsim_draw_param_totals *draw_params;

    /* The most stored bytes, and the most decoded bytes, that one frame requested outside map
     * loads; and the time of the first of those frames, or NAN. */
    struct {
        uint64_t read_bytes, decoded_bytes;
        double time;
    } burst;
} texsim_summary;

/* The figure of that name, which lasts as long as the summary; NULL if there is none. */
TEXSIM_API const texsim_figure *texsim_summary_find(const texsim_summary *summary,
                                                    const char *name);
/* Frees a summary. */
TEXSIM_API void texsim_summary_free(texsim_summary *summary);

/* For a policy's `summarise`: each appends to the list of that name, and copies its text. */
TEXSIM_API bool texsim_summary_add_figure(texsim_summary *summary, texsim_figure figure,
                                          texsim_error *error);
TEXSIM_API bool texsim_summary_add_assumption(texsim_summary *summary, const char *name,
                                              const char *text, texsim_error *error);
TEXSIM_API bool texsim_summary_add_note(texsim_summary *summary, const char *text,
                                        texsim_error *error);

TEXSIM_END
#endif
