/* Predicting each slot from the thresholds and factors of a simulation, or from a replay. */
#include "base/error.h"
#include "base/monitor.h"
#include "base/number.h"
#include "base/sort.h"
#include "commands/validate/validation.h"
#include "engine/tracked.h"
#include "texsim/sim.h"
#include "trace/span.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

/* A trace whose camera is further than this from the capture's is of another moment. */
#define STRAY_METRES 5.0

typedef struct history {
    texsim_validation *v;
    ARRAY(const capture_row *) rows; /* those with a time, earliest first */
    bool without_fov;                /* which of the slots' bases this replay fills in */
    size_t done;
    double stray; /* the furthest that the two cameras were apart */
    capture_row stray_row;
} history;

static texsim_use_state use_of(const texsim_sim *sim, const judged_slot *slot)
{
    uint32_t last = texsim_sim_instance(sim, slot->instance).use_count - 1;
    texsim_use_state use = texsim_sim_use(sim, slot->instance, last);
    while (use.use.asset != slot->asset && last > 0)
        use = texsim_sim_use(sim, slot->instance, --last);
    assert(use.use.asset == slot->asset);
    return use;
}

static obstacle take_thresholds(const texsim_validation *v, const texsim_sim *sim,
                                judged_slot *slot)
{
    if (!v->scene->assets[slot->asset].forms[TEXSIM_FULL].exists)
        return OBSTACLE_ONE_FORM;
    texsim_thresholds thresholds = use_of(sim, slot).thresholds;
    if (thresholds.switching != TEXSIM_SWITCHES)
        return OBSTACLE_NO_BORDER;
    double border = v->policy_rules.border
                        ? v->policy_rules.border(v->scene, &v->scene->instances[slot->instance])
                        : thresholds.enter;
    if (isnan(border))
        return OBSTACLE_NO_BORDER;
    slot->thresholds = thresholds;
    slot->border = border * thresholds.scale;
    return OBSTACLE_NONE;
}

static void measure_slots(texsim_validation *v, const texsim_sim *sim)
{
    for (size_t i = 0; i < v->capture->rows.count; i++) {
        judged_slot *slot = &v->slots[i];
        if (slot->instance == TEXSIM_NONE)
            continue;
        texsim_camera camera = validation_camera(v, &v->capture->rows.items[i]);
        double distance =
            texsim_box_distance(&v->scene->instances[slot->instance].box, camera.position);
        slot->without_fov.d = distance;
        slot->with_fov.d =
            v->policy.ignores_fov ? distance : distance * texsim_fov_factor(camera.fov_y);
        if (!slot->obstacle)
            slot->obstacle = take_thresholds(v, sim, slot);
    }
}

static bool take_factors(texsim_validation *v, texsim_sim *sim, texsim_error *error)
{
    for (int step = 0; step < PRESSURE_STEPS; step++) {
        texsim_event pressure = {TEXSIM_EVENT_PRESSURE, step, step};
        texsim_frame frame = {step, {.fov_y = TEXSIM_REFERENCE_FOV}, &pressure, 1};
        if (!texsim_sim_step(sim, &frame, error))
            return false;
        v->factors[step] = texsim_sim_factors(sim);
    }
    return true;
}

bool validation_ask_policy(texsim_validation *v, const texsim_validate_setup *given,
                           texsim_error *error)
{
    texsim_options settled = v->options;
    settled.start = TEXSIM_START_WARM;
    texsim_setup setup = {
        .scene = v->scene, .options = &settled, .policy = given->policy, .monitor = given->monitor};
    v->sim = texsim_sim_create(&setup, error);
    if (!v->sim || !take_factors(v, v->sim, error))
        return false;
    v->policy = *texsim_sim_policy(v->sim);
    v->per_instance = v->policy.scope == TEXSIM_LEVEL_PER_INSTANCE;
    for (int step = 1; given->policy && step < PRESSURE_STEPS; step++)
        v->policy_rules.has_pressure |= v->factors[step].ka != v->factors[0].ka;
    return true;
}

static int earliest_first(const void *left, const void *right)
{
    const capture_row *a = *(const capture_row *const *)left;
    const capture_row *b = *(const capture_row *const *)right;
    return a->time != b->time ? ORDER(a->time, b->time) : ORDER(a->line, b->line);
}

static bool gather_timed_rows(history *h, const texsim_trace *trace, texsim_error *error)
{
    const texsim_capture *capture = h->v->capture;
    for (size_t i = 0; i < capture->rows.count; i++) {
        const capture_row *row = &capture->rows.items[i];
        if (isnan(row->time))
            continue;
        texsim_error outside;
        if (!trace_check_time(trace, row->time, &outside))
            return FAIL_IN(error, TEXSIM_ERROR_INPUT, capture->path, row->line, "in the trace, %s",
                           outside.message);
        if (!ARRAY_PUSH(&h->rows, row, error))
            return false;
    }
    if (h->rows.count == 0 && capture->rows.count > 0)
        return FAIL_IN(error, TEXSIM_ERROR_INPUT, capture->path, 0,
                       "no row has a `time`; add each frame's place in the trace, or leave out "
                       "--trace");
    array_sort(h->rows.items, h->rows.count, sizeof *h->rows.items, earliest_first);
    return true;
}

/* The simulation's last frame is the one on screen for every row before `next_frame`. */
static void recall_rows(history *h, const texsim_sim *sim, double next_frame)
{
    for (; h->done < h->rows.count; h->done++) {
        const capture_row *row = h->rows.items[h->done];
        if (row->time + TEXSIM_TIME_EPSILON >= next_frame)
            return;
        judged_slot *slot = &h->v->slots[row - h->v->capture->rows.items];
        if (slot->obstacle)
            continue;
        texsim_use_state use = use_of(sim, slot);
        slot_basis *basis = h->without_fov ? &slot->without_fov : &slot->with_fov;
        /* A pin decides the look, so the level has to say what would be drawn without it. */
        if (h->v->scene->assets[slot->asset].pin != TEXSIM_PIN_NONE)
            basis->replayed = (int)use.level;
        else
            basis->replayed = use.look == TEXSIM_LOOK_FULL ? TEXSIM_FULL : TEXSIM_LOW;

        double stray = texsim_distance(validation_camera(h->v, row).position,
                                       texsim_sim_counters(sim)->input.camera.position);
        if (stray > h->stray) {
            h->stray = stray;
            h->stray_row = *row;
        }
    }
}

static bool replay(history *h, texsim_sim *sim, texsim_frames *frames,
                   const texsim_monitor *monitor, texsim_error *error)
{
    texsim_frame frame;
    for (uint64_t i = 0; h->done < h->rows.count && texsim_frames_next(frames, &frame); i++) {
        if (i > 0)
            recall_rows(h, sim, frame.time);
        if (!monitor_progress(monitor, "replaying", i, texsim_frames_count(frames), error) ||
            !texsim_sim_step(sim, &frame, error))
            return false;
    }
    recall_rows(h, sim, INFINITY);
    return true;
}

static void warn_of_history(const history *h, const texsim_monitor *monitor)
{
    size_t untimed = h->v->capture->rows.count - h->rows.count;
    if (untimed > 0)
        monitor_warn(monitor, "%s: rows without a time (%zu) are judged without the trace",
                     h->v->capture->path, untimed);
    if (h->stray > STRAY_METRES)
        monitor_warn(monitor,
                     "%s:%llu: at time %s the trace's camera is %s m from the capture's; "
                     "check the time",
                     h->v->capture->path, (unsigned long long)h->stray_row.line,
                     number_format(h->stray_row.time).text,
                     number_format_rounded(h->stray, 1).text);
}

static bool replay_trace(history *h, const texsim_validate_setup *given, bool without_fov,
                         texsim_error *error)
{
    texsim_policy policy = h->v->policy;
    policy.ignores_fov |= without_fov;
    h->without_fov = without_fov;
    h->done = 0;
    texsim_setup setup = {.scene = h->v->scene, .options = &h->v->options, .policy = &policy};
    texsim_frames *frames = texsim_frames_create(given->trace, h->v->options.fps, error);
    texsim_sim *sim = frames ? texsim_sim_create(&setup, error) : NULL;
    bool ok = sim && replay(h, sim, frames, given->monitor, error);
    texsim_sim_free(sim);
    texsim_frames_free(frames);
    return ok;
}

static bool follow_trace(texsim_validation *v, const texsim_validate_setup *given,
                         texsim_error *error)
{
    history h = {.v = v};
    bool ok = gather_timed_rows(&h, given->trace, error) && replay_trace(&h, given, false, error) &&
              replay_trace(&h, given, true, error);
    if (ok)
        warn_of_history(&h, given->monitor);
    free(h.rows.items);
    return ok;
}

bool validation_predict(texsim_validation *v, const texsim_validate_setup *setup,
                        texsim_error *error)
{
    measure_slots(v, v->sim);
    texsim_sim_free(v->sim);
    v->sim = NULL;
    return !setup->trace || follow_trace(v, setup, error);
}

/* The form that a level ends in whichever it starts from, if there is one. */
static int form_without_history(const texsim_thresholds *t, double d, texsim_factors factors)
{
    texsim_level from_full = level_step(TEXSIM_FULL, t, d, factors.ka, factors.kb);
    texsim_level from_low = level_step(TEXSIM_LOW, t, d, factors.ka, factors.kb);
    return from_full == from_low ? (int)from_full : FORM_UNKNOWN;
}

texsim_verdict validation_judge(const texsim_validation *v, const judged_slot *slot, int step,
                                unsigned variant)
{
    if (slot->obstacle)
        return obstacle_describe(slot->obstacle)->verdict;
    texsim_pin pin = variant & WITHOUT_PINS ? TEXSIM_PIN_NONE : v->scene->assets[slot->asset].pin;
    slot_basis basis = variant & WITHOUT_FOV ? slot->without_fov : slot->with_fov;
    int predicted = pin == TEXSIM_PIN_FULL  ? TEXSIM_FULL
                    : pin == TEXSIM_PIN_LOW ? TEXSIM_LOW
                    : basis.replayed != FORM_UNKNOWN
                        ? basis.replayed
                        : form_without_history(&slot->thresholds, basis.d, v->factors[step]);
    if (predicted == FORM_UNKNOWN)
        return TEXSIM_VERDICT_IN_BAND;
    if (predicted == slot->form)
        return TEXSIM_VERDICT_AGREE;
    return slot->form == TEXSIM_LOW ? TEXSIM_VERDICT_TOO_LOW : TEXSIM_VERDICT_TOO_HIGH;
}
