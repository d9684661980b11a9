/* Elden Ring's switch between a package and its _l twin. */
#include "base/array.h"
#include "engine/options.h"
#include "games/elden_ring/game.h"
#include "report/quantity.h"
#include "scene/repackage.h"
#include "scene/textures.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Documented: kA for each pressure step, and the length of kB's ramp. */
static const double ka_of_step[TEXSIM_MAX_PRESSURE + 1] = {1, 0.5, 0.25, 0.1, 0};
#define RAMP_SECONDS 3.0

/* Assumed: the balancer eases off only after a quiet spell, and only if the step below would leave
 * room to spare, so that it cannot oscillate. */
#define BALANCER_HOLD_SECONDS 5.0
#define BALANCER_RETRY_SECONDS 1.0
#define BALANCER_ROOM_SHARE 0.9

typedef struct switcher {
    const texsim_policy_host *host;
    bool started, in_load, in_menu;
    double on_time;
    int step;
    bool balancing;
    double next_easing;
    texsim_draw_param stand_in_row; /* for another game's instances; otherwise its border is 0 */
    bool met_ramp, met_gate;        /* for the list of assumptions */
} switcher;

static void *create(void *context, const texsim_policy_host *host, texsim_error *error)
{
    (void)context;
    const texsim_options *options = host->options;
    switcher *s = array_new(1, sizeof *s, error);
    if (!s)
        return NULL;
    s->host = host;
    if (scene_is_repackaged(host->scene))
        s->stand_in_row = (texsim_draw_param){.border = options_value(options, "border"),
                                              .play = options_value(options, "play"),
                                              .scale = 1};
    s->step = options->pressure == TEXSIM_PRESSURE_AUTO ? 0 : options->pressure;
    s->balancing = options->pressure == TEXSIM_PRESSURE_AUTO &&
                   options->residency == TEXSIM_RESIDENCY_ON_DEMAND &&
                   options->budget != TEXSIM_NO_BUDGET;
    return s;
}

/* NULL if the instance has no border to switch at. */
static const texsim_draw_param *row_of(const switcher *s, const texsim_instance *instance)
{
    const texsim_draw_param *row = instance->draw_param == TEXSIM_NONE
                                       ? &s->stand_in_row
                                       : &s->host->scene->draw_params[instance->draw_param];
    return row->border == 0 ? NULL : row;
}

static texsim_thresholds thresholds(const void *state, const texsim_instance *instance,
                                    const texsim_use *use)
{
    (void)use;
    const switcher *s = state;
    const texsim_draw_param *row = row_of(s, instance);
    if (row)
        return (texsim_thresholds){TEXSIM_SWITCHES, .leave = row->border + row->play,
                                   .enter = row->border - row->play, .scale = row->scale};
    bool stays_full = s->host->options->unswitched == TEXSIM_FULL;
    return (texsim_thresholds){.switching = stays_full ? TEXSIM_STAYS_FULL : TEXSIM_STAYS_LOW};
}

static void describe(const void *state, const texsim_level_facts *facts, char *text, size_t size)
{
    (void)state;
    const texsim_thresholds *t = &facts->thresholds;
    if (t->switching != TEXSIM_SWITCHES) {
        (void)snprintf(text, size, "it has no border, so it never switches (assumed)\n");
        return;
    }
    double border = (t->leave + t->enter) / 2, play = (t->leave - t->enter) / 2;
    (void)snprintf(text, size,
                   "turns full when d <  kB * (B - P) * s = %s * (%s - %s) * %s = %s m\n"
                   "turns low  when d >= kA * (B + P) * s = %s * (%s + %s) * %s = %s m\n",
                   AS_TERM(facts->factors.kb), AS_TERM(border), AS_TERM(play), AS_TERM(t->scale),
                   AS_TERM(facts->full_below), AS_TERM(facts->factors.ka), AS_TERM(border),
                   AS_TERM(play), AS_TERM(t->scale), AS_TERM(facts->low_from));
}

static const char *gate_of(const switcher *s)
{
    return s->in_load ? "a map load" : s->in_menu ? "the menu" : NULL;
}

static void apply_event(switcher *s, const texsim_event *event, texsim_factors *factors)
{
    bool was_on = !gate_of(s);
    switch (event->kind) {
    case TEXSIM_EVENT_LOAD_BEGIN:
    case TEXSIM_EVENT_LOAD_END:
        s->in_load = event->kind == TEXSIM_EVENT_LOAD_BEGIN;
        break;
    case TEXSIM_EVENT_MENU_OPEN:
    case TEXSIM_EVENT_MENU_CLOSE:
        s->in_menu = event->kind == TEXSIM_EVENT_MENU_OPEN;
        break;
    case TEXSIM_EVENT_PRESSURE:
        s->step = event->step;
        s->balancing = false;
        break;
    case TEXSIM_EVENT_CUT:
        break;
    }
    bool is_on = !gate_of(s);
    if (was_on && !is_on)
        factors->turned_off = s->met_gate = true;
    if (is_on && !was_on)
        s->on_time = event->time;
}

static void balance(switcher *s, double time)
{
    const texsim_policy_host *host = s->host;
    uint64_t budget = host->options->budget;
    if (host->wanted_bytes(host->engine) > budget) {
        s->step = MIN(s->step + 1, TEXSIM_MAX_PRESSURE);
        s->next_easing = time + BALANCER_HOLD_SECONDS;
    } else if (s->step > 0 && time >= s->next_easing - TEXSIM_TIME_EPSILON) {
        uint64_t eased = host->wanted_bytes_at(host->engine, ka_of_step[s->step - 1]);
        bool has_room = (double)eased <= BALANCER_ROOM_SHARE * (double)budget;
        s->step -= has_room;
        s->next_easing = time + (has_room ? BALANCER_HOLD_SECONDS : BALANCER_RETRY_SECONDS);
    }
}

static double ramp(double seconds_on)
{
    if (seconds_on <= TEXSIM_TIME_EPSILON)
        return 0;
    return seconds_on >= RAMP_SECONDS - TEXSIM_TIME_EPSILON ? 1 : seconds_on / RAMP_SECONDS;
}

static bool begin_frame(void *state, const texsim_frame *frame, texsim_factors *factors,
                        texsim_error *error)
{
    (void)error;
    switcher *s = state;
    if (!s->started)
        s->on_time = s->host->options->start == TEXSIM_START_COLD ? frame->time : -INFINITY;
    s->started = true;
    for (size_t i = 0; i < frame->event_count; i++)
        apply_event(s, &frame->events[i], factors);
    if (s->balancing)
        balance(s, frame->time);

    factors->gate = gate_of(s);
    double share = factors->gate ? 0 : ramp(frame->time - s->on_time);
    factors->ka = ka_of_step[s->step];
    factors->kb = factors->ka * share;
    factors->ramping = !factors->gate && share < 1;
    s->met_ramp |= factors->ramping;
    return true;
}

static bool has_unswitched(const switcher *s)
{
    const texsim_scene *scene = s->host->scene;
    for (uint32_t i = 0; i < scene->instance_count; i++)
        if (!row_of(s, &scene->instances[i]))
            return true;
    return false;
}

static bool summarise(void *state, texsim_summary *summary, texsim_error *error)
{
    const switcher *s = state;
    const texsim_options *options = s->host->options;
    bool keeps_both = options->residency == TEXSIM_RESIDENCY_BOTH;
    char border[160], balancer[256];
    (void)snprintf(border, sizeof border,
                   "an instance without draw parameters switches at a border of %s m, with a play "
                   "(hysteresis) of %s m on each side",
                   AS_TERM(s->stand_in_row.border), AS_TERM(s->stand_in_row.play));
    (void)snprintf(
        balancer, sizeof balancer,
        "while wanted bytes exceed the budget, the pressure step rises and shortens the switching "
        "distances; it falls after %s s, if they would then take at most %s %% of the budget",
        AS_TERM(BALANCER_HOLD_SECONDS), AS_TERM(100 * BALANCER_ROOM_SHARE));
    const struct {
        bool applies;
        const char *name, *text;
    } assumed[] = {
        {true, "start",
         options->start == TEXSIM_START_COLD ? "the replay starts as after a map load"
                                             : "the replay starts with the ramp over"},
        {s->met_ramp, "ramp",
         "kB, the factor on the distance for turning full, rises linearly over its 3 s, from the "
         "moment that switching turns on"},
        {s->met_gate, "gate", "switching is on once both the load and the menu have ended"},
        {true, "readiness", "an instance is drawn full once all of its full forms have arrived"},
        {has_unswitched(s), "unswitched",
         options->unswitched == TEXSIM_LOW ? "an instance without a border stays low"
                                           : "an instance without a border stays full"},
        {s->stand_in_row.border > 0, "border", border},
        {keeps_both, "pressure", "memory pressure only picks the drawn form, and frees nothing"},
        {!keeps_both, "residency", "full forms load when wanted; the game keeps both resident"},
        {s->balancing, "balancer", balancer},
    };
    for (size_t i = 0; i < COUNT_OF(assumed); i++)
        if (assumed[i].applies &&
            !texsim_summary_add_assumption(summary, assumed[i].name, assumed[i].text, error))
            return false;
    return !keeps_both ||
           texsim_summary_add_note(
               summary,
               "Both forms stay resident, as in the game. We assume that pressure frees "
               "nothing. --residency on-demand shows what switching could save.",
               error);
}

const texsim_policy elden_ring_policy = {
    .name = ELDEN_RING,
    .scope = TEXSIM_LEVEL_PER_INSTANCE,
    .can_keep_both = true,
    .create = create,
    .destroy = free,
    .thresholds = thresholds,
    .begin_frame = begin_frame,
    .summarise = summarise,
    .describe = describe,
};

/* clang-format off */
static const option_row own_options[] = {
    {{"border", "METRES", "under --policy: where an instance without a row switches", ELDEN_RING, .modelled = true, .assumed = true},
     OPTION_NUMBER, 0, 1e9, .initial = 20},
    {{"play", "METRES", "under --policy: the hysteresis on each side of that border", ELDEN_RING, .modelled = true, .assumed = true},
     OPTION_NUMBER, 0, 1e9, .initial = 5},
};
/* clang-format on */

const option_table elden_ring_options = {own_options, COUNT_OF(own_options)};

/* The package has each texture's whole chain, and its twin a second copy of the low mips. */
static bool add_package(const package *p, texsim_error *error)
{
    uint64_t low_bytes = 0, full_bytes = 0;
    for (texsim_texture *texture = p->textures; texture < p->textures + p->texture_count;
         texture++) {
        const texsim_texture_form *low = &texture->forms[TEXSIM_LOW];
        if (package_split(texture, low->width, low->height) > 0)
            full_bytes += texture_form_bytes(texture->forms[TEXSIM_FULL]);
        low_bytes += texture_form_bytes(*low);
    }
    texsim_asset asset = {.name = p->name};
    asset.forms[TEXSIM_LOW] = package_form(p, low_bytes);
    asset.forms[TEXSIM_FULL] = package_form(p, full_bytes);
    return texsim_scene_add_asset(p->scene, &asset, error);
}

const packaging elden_ring_packaging = {.add = add_package};
