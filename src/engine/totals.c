/* The summary's figures, kept up as the frames go by. */
#include "engine/totals.h"

#include "engine/histogram.h"
#include "engine/rate_window.h"
#include "engine/summary.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

enum { RATE_READ, RATE_DECODE, RATE_ASKED_READ, RATE_ASKED_DECODE, RATE_COUNT };

/* An asset's totals are brought up to date only when it changes, so a frame costs nothing for the
 * assets that it does not touch. */
typedef struct asset_state {
    uint64_t resident_bytes;
    uint64_t peak_number; /* of the peak that its bytes_at_peak are for */
    int64_t waiting;      /* instances */
    double waiting_since; /* in measured seconds */
} asset_state;

struct totals {
    texsim_summary *summary;
    texsim_asset_totals *by_asset;
    texsim_draw_param_totals *by_row;
    asset_state *assets;
    bool *is_in_use, *was_met; /* by asset; apart, since they change most often */
    uint32_t asset_count;

    bool is_measured;
    double time, interval;   /* of this frame, and since the one before */
    double measured_seconds; /* a clock that runs only inside the window */
    uint32_t blurry, missing;
    bool was_in_map_load, asked_for_less;

    uint64_t peak_number;
    texsim_settle *unsettled; /* until it is complete */
    rate_window rates[RATE_COUNT];
    histogram latencies;
};

totals *totals_create(const texsim_scene *scene, const texsim_options *options, texsim_error *error)
{
    totals *t = array_new(1, sizeof *t, error);
    if (!t)
        return NULL;
    t->asset_count = scene->asset_count;
    t->time = NAN;
    t->assets = array_new(t->asset_count, sizeof *t->assets, error);
    t->summary = summary_create(scene, &t->by_asset, &t->by_row, error);
    t->is_in_use = array_new(t->asset_count, sizeof *t->is_in_use, error);
    t->was_met = array_new(t->asset_count, sizeof *t->was_met, error);
    if (!t->assets || !t->summary || !t->is_in_use || !t->was_met) {
        totals_free(t);
        return NULL;
    }
    t->summary->options = *options;
    t->summary->start_time = t->summary->end_time = t->summary->peak_resident_time = NAN;
    t->summary->longest_settle_seconds = t->summary->burst.time = NAN;
    for (size_t i = 0; i < RATE_COUNT; i++)
        t->rates[i].seconds = options->window;
    t->summary->worst_pop_in = (texsim_pop_in){TEXSIM_NONE, NAN, 0};
    for (uint32_t row = 0; row < scene->draw_param_count; row++)
        t->by_row[row].invisible_from = NAN;
    return t;
}

void totals_free(totals *t)
{
    if (!t)
        return;
    for (size_t i = 0; i < RATE_COUNT; i++)
        rate_window_free(&t->rates[i]);
    texsim_summary_free(t->summary);
    free(t->assets);
    free(t->is_in_use);
    free(t->was_met);
    free(t);
}

/* A frame stays on screen until the next. */
static void pass_time(totals *t, double seconds)
{
    if (!t->is_measured)
        return;
    t->measured_seconds += seconds;
    t->summary->blurry_instance_seconds += t->blurry * seconds;
    t->summary->missing_instance_seconds += t->missing * seconds;
    t->summary->ka_below_1_seconds += t->asked_for_less ? seconds : 0;
}

bool totals_begin_frame(totals *t, double time)
{
    const texsim_options *options = &t->summary->options;
    t->interval = isnan(t->time) ? 0 : time - t->time;
    assert(t->interval >= 0);
    t->time = time;
    pass_time(t, t->interval);
    t->is_measured =
        time >= options->from - TEXSIM_TIME_EPSILON && time <= options->to + TEXSIM_TIME_EPSILON;
    return t->is_measured;
}

bool totals_is_measured(const totals *t)
{
    return t->is_measured;
}

static void note_asset_peak(totals *t, uint32_t asset)
{
    uint64_t *peak = &t->by_asset[asset].peak_resident_bytes;
    *peak = MAX(*peak, t->assets[asset].resident_bytes);
}

static void note_peaks(totals *t, const texsim_frame_record *record)
{
    texsim_summary *s = t->summary;
    if (s->frames == 0 || record->resident_bytes > s->peak_resident_bytes) {
        s->peak_resident_bytes = record->resident_bytes;
        s->peak_resident_time = t->time;
        t->peak_number++;
    }
    s->peak_wanted_bytes = MAX(s->peak_wanted_bytes, record->wanted_bytes);
    s->peak_needed_bytes = MAX(s->peak_needed_bytes, record->needed_bytes);
    s->peak_in_use_bytes = MAX(s->peak_in_use_bytes, record->in_use_bytes);
    uint64_t committed = record->resident_bytes + record->loading_bytes;
    if (committed > s->options.budget)
        s->peak_over_budget_bytes = MAX(s->peak_over_budget_bytes, committed - s->options.budget);
}

static bool has_event(const texsim_frame *frame, texsim_event_kind kind)
{
    for (size_t i = 0; i < frame->event_count; i++)
        if (frame->events[i].kind == kind)
            return true;
    return false;
}

static bool note_rates(totals *t, const texsim_frame_record *record, texsim_error *error)
{
    texsim_summary *s = t->summary;
    bool is_play = !record->in_map_load && !has_event(&record->input, TEXSIM_EVENT_LOAD_BEGIN);
    uint64_t bytes[RATE_COUNT] = {record->read_bytes, record->decoded_bytes,
                                  is_play ? record->asked_read_bytes : 0,
                                  is_play ? record->asked_decoded_bytes : 0};
    double *peaks[RATE_COUNT] = {&s->peak_read_bytes_per_second, &s->peak_decode_bytes_per_second,
                                 &s->peak_asked_read_bytes_per_second,
                                 &s->peak_asked_decode_bytes_per_second};
    if (bytes[RATE_ASKED_READ] > s->burst.read_bytes) {
        s->burst.read_bytes = bytes[RATE_ASKED_READ];
        s->burst.time = t->time;
    }
    s->burst.decoded_bytes = MAX(s->burst.decoded_bytes, bytes[RATE_ASKED_DECODE]);
    for (size_t i = 0; i < RATE_COUNT; i++) {
        if (bytes[i] == 0)
            continue;
        if (!rate_window_add(&t->rates[i], t->time, bytes[i], error))
            return false;
        /* In a frame longer than the window, the bytes are spread over the whole frame. */
        *peaks[i] = MAX(*peaks[i], (double)t->rates[i].bytes / MAX(t->interval, s->options.window));
    }
    return true;
}

/* What streaming has to settle after, if that happens in this frame; otherwise NULL. */
static const char *settle_cause(const totals *t, const texsim_frame_record *record)
{
    if (record->in_map_load)
        return NULL;
    if (t->was_in_map_load || has_event(&record->input, TEXSIM_EVENT_LOAD_BEGIN))
        return "load";
    if (record->frame == 0)
        return "start";
    return has_event(&record->input, TEXSIM_EVENT_CUT) ? "cut" : NULL;
}

static bool note_settling(totals *t, const texsim_frame_record *record, policy_status policy,
                          texsim_error *error)
{
    const char *cause = settle_cause(t, record);
    if (cause) {
        t->unsettled = summary_add_settle(
            t->summary,
            (texsim_settle){
                .after = cause, .time = t->time, .seconds = NAN, .complete_seconds = NAN},
            error);
        if (!t->unsettled)
            return false;
    }
    if (record->in_map_load)
        t->unsettled = NULL;
    if (!t->unsettled)
        return true;

    texsim_settle *settle = t->unsettled;
    double seconds = t->time - settle->time;
    bool is_at_rest = record->pending_loads == 0 && !policy.is_holding_back;
    if (isnan(settle->seconds)) {
        /* An unfinished one counts too, or the worst run would pass a limit on the longest. */
        t->summary->longest_settle_seconds = fmax(t->summary->longest_settle_seconds, seconds);
        settle->seconds = is_at_rest ? seconds : NAN;
        settle->refused_forms = record->refused_forms;
    }
    if (is_at_rest && record->refused_forms == 0 && !policy.has_work_left) {
        settle->complete_seconds = seconds;
        t->unsettled = NULL;
    }
    return true;
}

static bool measure_frame(totals *t, const texsim_frame_record *record, policy_status policy,
                          texsim_error *error)
{
    texsim_summary *s = t->summary;
    if (s->frames == 0) {
        s->start_time = t->time;
        for (uint32_t asset = 0; asset < t->asset_count; asset++) {
            note_asset_peak(t, asset);
            t->was_met[asset] = t->is_in_use[asset];
        }
    }
    note_peaks(t, record);
    s->end_time = t->time;
    s->frames++;
    s->read_bytes += record->read_bytes;
    s->decoded_bytes += record->decoded_bytes;
    return note_rates(t, record, error) && note_settling(t, record, policy, error);
}

bool totals_end_frame(totals *t, const texsim_frame_record *record, policy_status policy,
                      texsim_error *error)
{
    bool ok = !t->is_measured || measure_frame(t, record, policy, error);
    t->blurry = record->blurry;
    t->missing = record->missing;
    t->was_in_map_load = record->in_map_load;
    t->asked_for_less = policy.asks_for_less;
    return ok;
}

void totals_switch(totals *t, uint32_t row)
{
    t->summary->switches += t->is_measured;
    if (row != TEXSIM_NONE)
        t->by_row[row].switches += t->is_measured;
}

void totals_visible_switch(totals *t, uint32_t row)
{
    t->summary->visible_switches += t->is_measured;
    if (row != TEXSIM_NONE)
        t->by_row[row].visible_switches += t->is_measured;
}

void totals_visible_asset(totals *t, uint32_t asset)
{
    t->by_asset[asset].visible_switches += t->is_measured;
}

void totals_use(totals *t, uint32_t asset, bool is_in_use)
{
    t->is_in_use[asset] = is_in_use;
    t->was_met[asset] |= is_in_use && t->is_measured;
}

texsim_asset_totals *totals_of_asset(totals *t, uint32_t asset)
{
    return &t->by_asset[asset];
}

texsim_draw_param_totals *totals_of_row(totals *t, uint32_t row)
{
    return &t->by_row[row];
}

void totals_refusal(totals *t)
{
    t->summary->refusals += t->is_measured;
}

/* Called before an asset's bytes change: what it has now is what it had at the latest peak, unless
 * it has already changed since. */
static void keep_bytes_at_peak(totals *t, uint32_t asset)
{
    asset_state *state = &t->assets[asset];
    if (state->peak_number != t->peak_number)
        t->by_asset[asset].bytes_at_peak = state->resident_bytes;
    state->peak_number = t->peak_number;
}

void totals_arrival(totals *t, const texsim_load_record *load, bool is_reload)
{
    keep_bytes_at_peak(t, load->asset);
    t->assets[load->asset].resident_bytes += load->bytes;
    if (load->initial) {
        t->summary->initial_load.read_bytes += load->stored;
        t->summary->initial_load.decoded_bytes += load->decoded;
    } else if (t->is_measured) {
        texsim_asset_totals *asset = &t->by_asset[load->asset];
        note_asset_peak(t, load->asset);
        asset->read_bytes += load->stored;
        asset->decoded_bytes += load->decoded;
        asset->loads++;
        asset->reloads += is_reload;
        t->summary->loads++;
        t->summary->reloads += is_reload;
        histogram_add(&t->latencies, load->ended - load->requested);
    }
}

void totals_drop(totals *t, const texsim_load_record *load)
{
    if (isnan(load->evicted)) {
        t->summary->cancelled_loads += t->is_measured;
        return;
    }
    keep_bytes_at_peak(t, load->asset);
    t->assets[load->asset].resident_bytes -= load->bytes;
    t->summary->evictions += t->is_measured;
}

void totals_blur(totals *t, uint32_t asset, int change)
{
    asset_state *state = &t->assets[asset];
    t->by_asset[asset].blurry_instance_seconds +=
        (double)state->waiting * (t->measured_seconds - state->waiting_since);
    state->waiting_since = t->measured_seconds;
    state->waiting += change;
    assert(state->waiting >= 0);
}

wait_start totals_begin_wait(const totals *t)
{
    return (wait_start){t->time, t->measured_seconds};
}

void totals_end_wait(totals *t, uint32_t instance, wait_start wait)
{
    texsim_pop_in *worst = &t->summary->worst_pop_in;
    double seconds = t->measured_seconds - wait.measured_seconds;
    /* Among equal waits the first instance wins, whatever order they end in. */
    if (seconds > worst->seconds ||
        (seconds > 0 && seconds == worst->seconds && instance < worst->instance))
        *worst = (texsim_pop_in){instance, fmax(wait.time, t->summary->start_time), seconds};
}

void totals_close_last_frame(totals *t)
{
    double fps = t->summary->options.fps;
    pass_time(t, fps == TEXSIM_FPS_TRACE ? t->interval : 1 / fps);
}

texsim_summary *totals_take_summary(totals *t)
{
    for (uint32_t asset = 0; asset < t->asset_count; asset++) {
        keep_bytes_at_peak(t, asset);
        totals_blur(t, asset, 0);
        t->by_asset[asset].met = t->was_met[asset];
    }
    texsim_summary *summary = t->summary;
    summary->load_latency.p50 = histogram_percentile(&t->latencies, 50);
    summary->load_latency.p95 = histogram_percentile(&t->latencies, 95);
    summary->load_latency.p99 = histogram_percentile(&t->latencies, 99);
    summary->load_latency.max = histogram_percentile(&t->latencies, 100);
    t->summary = NULL;
    return summary;
}
