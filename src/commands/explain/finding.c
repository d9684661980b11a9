/* The one reason for a form in one frame. */
#include "commands/explain/explanation.h"
#include "engine/sim.h"
#include "scene/repackage.h"

double finding_full_below(const finding *f)
{
    return f->factors.kb * f->thresholds.enter * f->thresholds.scale;
}

double finding_low_from(const finding *f)
{
    return f->factors.ka * f->thresholds.leave * f->thresholds.scale;
}

/* The first obstacle between a low level and a full one. */
static reason reason_for_low(const finding *f)
{
    double usual_enter = f->thresholds.enter * f->thresholds.scale;
    double usual_leave = f->thresholds.leave * f->thresholds.scale;
    if (f->factors.gate)
        return REASON_GATED;
    if (f->d < f->factors.ka * usual_enter)
        return REASON_RAMPING;
    if (f->d < usual_enter && f->factors.ka < 1)
        return REASON_PRESSURE;
    if (f->d < finding_low_from(f))
        return REASON_IN_BAND;
    return f->d < usual_leave ? REASON_PRESSURE : REASON_TOO_FAR;
}

static reason reason_for_level(const finding *f)
{
    if (f->look == TEXSIM_LOOK_INACTIVE)
        return REASON_INACTIVE;
    if (f->thresholds.switching != TEXSIM_SWITCHES)
        return REASON_UNSWITCHED;
    if (f->level == TEXSIM_LOW)
        return reason_for_low(f);
    return f->d < finding_full_below(f) ? REASON_NEAR : REASON_IN_BAND;
}

static bool is_per_asset(const texsim_sim *sim)
{
    return texsim_sim_policy(sim)->scope == TEXSIM_LEVEL_PER_ASSET;
}

static finding begin_finding(const texsim_sim *sim, const texsim_instance_state *state)
{
    const texsim_frame_record *frame = texsim_sim_counters(sim);
    return (finding){
        .frame = frame->frame,
        .time = frame->input.time,
        .look = state->look,
        .level = state->level,
        .asset = TEXSIM_NONE,
        .distance = state->distance,
        .d = texsim_sim_policy(sim)->ignores_fov ? state->distance : state->d,
        .range = state->activation_range,
        .fov_y = frame->input.camera.fov_y,
        .thresholds = state->thresholds,
        .factors = sim_view(sim)->factors,
    };
}

/* Blames the form that is furthest from arriving, if this use lacks one. */
static void blame_absent_form(const texsim_sim *sim, texsim_use_state use, finding *f)
{
    if (use.look != TEXSIM_LOOK_MISSING && use.look != TEXSIM_LOOK_WAITING)
        return;
    texsim_form_state form = texsim_sim_form(
        sim, use.use.asset, use.look == TEXSIM_LOOK_MISSING ? TEXSIM_LOW : TEXSIM_FULL);
    if (!form.needed || form.stage == TEXSIM_FORM_RESIDENT || f->why == REASON_REFUSED)
        return;
    bool is_refused = form.stage == TEXSIM_FORM_REFUSED;
    if (is_refused || f->why != REASON_WAITING || form.loads_ahead > f->loads_ahead) {
        f->why = is_refused ? REASON_REFUSED : REASON_WAITING;
        f->asset = use.use.asset;
        f->loads_ahead = form.loads_ahead;
        f->use = use.use;
        f->thresholds = use.thresholds;
    }
}

static void blame_absent_forms(const texsim_sim *sim, uint32_t instance, uint32_t use_count,
                               finding *f)
{
    for (uint32_t i = 0; i < use_count; i++) {
        texsim_use_state use = texsim_sim_use(sim, instance, i);
        if (use.look == f->look)
            blame_absent_form(sim, use, f);
    }
}

static finding finding_of_use(const texsim_sim *sim, uint32_t instance, uint32_t use)
{
    texsim_instance_state whole = texsim_sim_instance(sim, instance);
    texsim_use_state state = texsim_sim_use(sim, instance, use);
    const texsim_asset *asset = &sim->rules.scene->assets[state.use.asset];
    finding f = begin_finding(sim, &whole);
    f.look = state.look;
    f.level = state.level;
    f.asset = state.use.asset;
    f.use = state.use;
    f.thresholds = state.thresholds;
    f.why = reason_for_level(&f);
    if (f.look == TEXSIM_LOOK_INACTIVE)
        return f;
    if (!asset->forms[TEXSIM_FULL].exists)
        f.why = REASON_ONE_FORM;
    else if (asset->pin != TEXSIM_PIN_NONE)
        f.why = REASON_PINNED;

    blame_absent_form(sim, state, &f);
    /* Its own forms are there, and it is held back with the rest of the instance. */
    if (f.why != REASON_WAITING && f.why != REASON_REFUSED && !is_per_asset(sim))
        blame_absent_forms(sim, instance, whole.use_count, &f);
    return f;
}

static bool ignores_level(const finding *f)
{
    return f->why == REASON_PINNED || f->why == REASON_ONE_FORM;
}

finding finding_of_texture(const texsim_sim *sim, uint32_t instance, uint32_t use)
{
    finding f = finding_of_use(sim, instance, use);
    uint32_t length = scene_chain_length(sim->rules.scene, f.use.asset);
    for (uint32_t mip = 1; mip < length && f.look == TEXSIM_LOOK_FULL; mip++) {
        finding larger = finding_of_use(sim, instance, use + mip);
        if (larger.level == TEXSIM_LOW)
            break;
        f = larger;
    }
    return f;
}

/* Where each asset has a level, the instance is explained by one that looks as it does. */
static int fitness(const finding *use, texsim_look whole)
{
    return 4 * !ignores_level(use) + 2 * (use->look == whole) + (use->why == REASON_PINNED);
}

/* Of mips that look alike, the one that was wanted last, or that will be wanted next. */
static bool is_nearer_its_switch(const texsim_sim *sim, const finding *a, const finding *b)
{
    if (!scene_chain_place(sim->rules.scene, a->asset))
        return false;
    return a->level == TEXSIM_FULL ? a->thresholds.enter < b->thresholds.enter
                                   : a->thresholds.enter > b->thresholds.enter;
}

finding finding_of_instance(const texsim_sim *sim, uint32_t instance)
{
    texsim_instance_state state = texsim_sim_instance(sim, instance);
    finding f = begin_finding(sim, &state);
    f.why = reason_for_level(&f);
    if (is_per_asset(sim) && f.look != TEXSIM_LOOK_INACTIVE)
        f.why = REASON_ONE_FORM;

    int best = -1;
    finding chosen = f;
    for (uint32_t i = 0; i < state.use_count; i++) {
        finding use = finding_of_use(sim, instance, i);
        int score = fitness(&use, state.look);
        if (score > best || (score == best && is_nearer_its_switch(sim, &use, &chosen))) {
            best = score;
            chosen = use;
        }
    }
    /* If no slot follows the level, the level explains nothing. */
    if (is_per_asset(sim) || ignores_level(&chosen))
        f = chosen;
    if (f.look != TEXSIM_LOOK_INACTIVE && ignores_level(&f) && state.look != TEXSIM_LOOK_MISSING)
        return f;
    f.look = state.look;
    blame_absent_forms(sim, instance, state.use_count, &f);
    return f;
}

texsim_look finding_look(const texsim_sim *sim, uint32_t instance)
{
    texsim_instance_state state = texsim_sim_instance(sim, instance);
    if (state.look == TEXSIM_LOOK_INACTIVE)
        return state.look;
    for (uint32_t i = 0; i < state.use_count; i++) {
        uint32_t index = texsim_sim_use(sim, instance, i).use.asset;
        const texsim_asset *asset = &sim->rules.scene->assets[index];
        if (asset->forms[TEXSIM_FULL].exists && asset->pin == TEXSIM_PIN_NONE)
            return state.look;
    }
    return finding_of_instance(sim, instance).look;
}

static bool keep_text(const char **text, arena *memory, texsim_error *error)
{
    if (!*text)
        return true;
    *text = arena_text(memory, *text, error);
    return *text != NULL;
}

bool finding_keep(finding *f, const texsim_sim *sim, uint32_t instance, arena *memory,
                  texsim_error *error)
{
    const texsim_policy *policy = texsim_sim_policy(sim);
    texsim_level_facts facts = {
        .instance = &sim->rules.scene->instances[instance],
        .use = is_per_asset(sim) ? &f->use : NULL,
        .thresholds = f->thresholds,
        .factors = f->factors,
        .d = f->d,
        .full_below = finding_full_below(f),
        .low_from = finding_low_from(f),
    };
    char text[RULE_TEXT_SIZE] = "";
    bool has_level = !is_per_asset(sim) || f->asset != TEXSIM_NONE;
    if (policy->describe && has_level)
        policy->describe(sim->rules.policy_state, &facts, text, sizeof text - 1);
    f->rule = *text ? arena_text(memory, text, error) : NULL;
    return (f->rule || !*text) && keep_text(&f->factors.gate, memory, error);
}
