/* Judging every slot, and counting the verdicts in each way that the reports show. */
#include "base/sort.h"
#include "commands/validate/validation.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

const char *texsim_verdict_name(texsim_verdict verdict)
{
    static const char *const names[TEXSIM_VERDICT_COUNT] = {
        "agree", "too_low", "too_high", "in_band", "ambiguous", "unmatched", "left_out"};
    return (unsigned)verdict < TEXSIM_VERDICT_COUNT ? names[verdict] : "unknown";
}

const obstacle_info *obstacle_describe(obstacle o)
{
    static const obstacle_info obstacles[OBSTACLE_COUNT] = {
        [OBSTACLE_NONE] = {"", "", TEXSIM_VERDICT_AGREE},
        [OBSTACLE_UNKNOWN_TEXTURE] = {"unknown_texture", "the texture is not one of the scene's",
                                      TEXSIM_VERDICT_UNMATCHED},
        [OBSTACLE_UNKNOWN_INSTANCE] = {"unknown_instance", "no instance has the name or origin",
                                       TEXSIM_VERDICT_UNMATCHED},
        [OBSTACLE_NOT_IN_MODEL] = {"not_in_model", "the instance's model does not use the asset",
                                   TEXSIM_VERDICT_UNMATCHED},
        [OBSTACLE_BOTH_FORMS] = {"both_forms", "both forms have the texture's key or name",
                                 TEXSIM_VERDICT_AMBIGUOUS},
        [OBSTACLE_SEVERAL_GROUPS] = {"several_groups", "several groups have the texture's key",
                                     TEXSIM_VERDICT_AMBIGUOUS},
        [OBSTACLE_SEVERAL_ASSETS] = {"several_assets",
                                     "the model has the texture in assets that switch separately",
                                     TEXSIM_VERDICT_AMBIGUOUS},
        [OBSTACLE_SHARED_ORIGIN] = {"shared_origin",
                                    "several instances have the origin and the texture",
                                    TEXSIM_VERDICT_AMBIGUOUS},
        [OBSTACLE_SEVERAL_OFFSETS] = {"several_offsets", "several offsets fit the frame",
                                      TEXSIM_VERDICT_AMBIGUOUS},
        [OBSTACLE_NO_BORDER] = {"no_border", "the instance never switches",
                                TEXSIM_VERDICT_LEFT_OUT},
        [OBSTACLE_ONE_FORM] = {"one_form", "the asset has only one form", TEXSIM_VERDICT_LEFT_OUT},
    };
    assert(o < OBSTACLE_COUNT);
    return &obstacles[o];
}

uint64_t tally_wrong(const texsim_tally *tally)
{
    return tally->slots[TEXSIM_VERDICT_TOO_LOW] + tally->slots[TEXSIM_VERDICT_TOO_HIGH];
}

uint64_t tally_all(const texsim_tally *tally)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < TEXSIM_VERDICT_COUNT; i++)
        sum += tally->slots[i];
    return sum;
}

uint64_t texsim_tally_compared(const texsim_tally *tally)
{
    return tally ? tally->slots[TEXSIM_VERDICT_AGREE] + tally_wrong(tally) : 0;
}

double texsim_tally_agreement(const texsim_tally *tally)
{
    uint64_t compared = texsim_tally_compared(tally);
    return compared > 0 ? (double)tally->slots[TEXSIM_VERDICT_AGREE] / (double)compared : NAN;
}

/* An asset acts as if pinned when this share of its slots has one form, ... */
#define PINNED_SHARE 0.9
/* ... and this many of them, of more than one instance, have it against the rule. */
#define PINNED_SLOTS 3

/* Compared slots, by the form that was predicted and the form that was drawn. */
typedef struct outcomes {
    uint64_t slots[2][2];
} outcomes;

typedef struct asset_count {
    texsim_tally tally, unpinned;
    outcomes outcomes;
    uint32_t first_wrong_instance;
    bool several_wrong_instances;
} asset_count;

typedef struct counting {
    texsim_validation *v;
    asset_count *assets;
    bool *instance_compared;
    outcomes outcomes;
} counting;

static void count_compared(counting *c, const judged_slot *slot)
{
    findings *f = &c->v->findings;
    asset_count *asset = &c->assets[slot->asset];
    bool wrong = slot->verdict != TEXSIM_VERDICT_AGREE;
    f->instances += !c->instance_compared[slot->instance];
    c->instance_compared[slot->instance] = true;
    f->assets += texsim_tally_compared(&asset->tally) == 0;
    if (wrong && tally_wrong(&asset->tally) == 0)
        asset->first_wrong_instance = slot->instance;
    asset->several_wrong_instances |= wrong && slot->instance != asset->first_wrong_instance;

    if (c->v->scene->assets[slot->asset].pin != TEXSIM_PIN_NONE) {
        f->pinned++;
        return;
    }
    f->replayed += slot->with_fov.replayed != FORM_UNKNOWN;
    int predicted = slot_predicted_form(slot);
    asset->outcomes.slots[predicted][slot->form]++;
    c->outcomes.slots[predicted][slot->form]++;
}

static void count_slot(counting *c, const capture_row *row, const judged_slot *slot)
{
    const texsim_scene *scene = c->v->scene;
    findings *f = &c->v->findings;
    texsim_verdict verdicts[VARIANT_COUNT];
    for (unsigned variant = 0; variant < VARIANT_COUNT; variant++) {
        verdicts[variant] = validation_judge(c->v, slot, c->v->pressure, variant);
        f->variants[variant].slots[verdicts[variant]]++;
    }
    f->fov_matters |= !slot->obstacle && (slot->with_fov.d != slot->without_fov.d ||
                                          verdicts[WITH_ALL] != verdicts[WITHOUT_FOV]);
    f->total.slots[slot->verdict]++;
    f->by_frame[row->frame].slots[slot->verdict]++;
    f->obstacles[slot->obstacle]++;
    if (slot->obstacle && slot->verdict != TEXSIM_VERDICT_LEFT_OUT)
        return;

    const texsim_instance *instance = &scene->instances[slot->instance];
    const capture_rules *rules = c->v->rules;
    if (rules->group_of) {
        size_t group =
            rules->group_of(&scene->models[instance->model], &scene->assets[slot->asset]);
        assert(group < rules->group_count);
        f->by_group[group].slots[verdicts[WITHOUT_PINS]]++;
    }
    if (instance->draw_param != TEXSIM_NONE)
        f->by_draw_param[instance->draw_param].slots[slot->verdict]++;
    if (verdict_is_compared(slot->verdict))
        count_compared(c, slot);
    c->assets[slot->asset].tally.slots[slot->verdict]++;
    c->assets[slot->asset].unpinned.slots[verdicts[WITHOUT_PINS]]++;
}

static bool mostly(uint64_t these, uint64_t others)
{
    return (double)these >= PINNED_SHARE * (double)(these + others);
}

static bool acts_pinned_to(const counting *c, const asset_count *asset, int form)
{
    int other = !form;
    const uint64_t *against = asset->outcomes.slots[other], *along = asset->outcomes.slots[form];
    const uint64_t *everyone = c->outcomes.slots[other];
    /* Under memory pressure every asset is low, and that is no pin. */
    bool others_obey = everyone[other] - against[other] >= everyone[form] - against[form];
    return asset->several_wrong_instances && against[form] >= PINNED_SLOTS &&
           mostly(against[form], against[other]) && mostly(along[form], along[other]) &&
           others_obey;
}

static uint64_t wrong_either_way(const asset_finding *found)
{
    return MAX(tally_wrong(&found->tally), tally_wrong(&found->with_pin));
}

static int most_wrong_first(const void *left, const void *right)
{
    const asset_finding *a = left, *b = right;
    int order = ORDER(wrong_either_way(b), wrong_either_way(a));
    return order ? order : ORDER(a->asset, b->asset);
}

static void rank_assets(const counting *c)
{
    findings *f = &c->v->findings;
    for (uint32_t i = 0; i < c->v->scene->asset_count; i++) {
        const asset_count *asset = &c->assets[i];
        asset_finding found = {.asset = i, .tally = asset->unpinned, .with_pin = asset->tally};
        if (wrong_either_way(&found) == 0)
            continue;
        found.acts_pinned = acts_pinned_to(c, asset, TEXSIM_FULL)  ? TEXSIM_PIN_FULL
                            : acts_pinned_to(c, asset, TEXSIM_LOW) ? TEXSIM_PIN_LOW
                                                                   : TEXSIM_PIN_NONE;
        f->worst[f->worst_count++] = found;
    }
    array_sort(f->worst, f->worst_count, sizeof *f->worst, most_wrong_first);
}

static void count_slots(counting *c)
{
    texsim_validation *v = c->v;
    for (size_t i = 0; i < v->capture->rows.count; i++) {
        const capture_row *row = &v->capture->rows.items[i];
        judged_slot *slot = &v->slots[i];
        slot->verdict = validation_judge(v, slot, v->pressure, WITH_ALL);
        if (row->batch > 1)
            v->findings.batched.slots[slot->verdict]++;
        else
            count_slot(c, row, slot);
    }
}

bool validation_tally(texsim_validation *v, texsim_error *error)
{
    const texsim_scene *scene = v->scene;
    findings *f = &v->findings;
    f->by_draw_param = arena_new(&v->memory, scene->draw_param_count, sizeof(texsim_tally), error);
    f->by_group = arena_new(&v->memory, v->rules->group_count, sizeof(texsim_tally), error);
    f->by_frame = arena_new(&v->memory, v->capture->frames.count, sizeof(texsim_tally), error);
    f->worst = arena_new(&v->memory, scene->asset_count, sizeof *f->worst, error);
    counting c = {.v = v,
                  .assets = array_new(scene->asset_count, sizeof *c.assets, error),
                  .instance_compared = array_new(scene->instance_count, sizeof(bool), error)};
    bool ok = f->by_draw_param && f->by_group && f->by_frame && f->worst && c.assets &&
              c.instance_compared;
    if (ok) {
        count_slots(&c);
        rank_assets(&c);
    }
    free(c.assets);
    free(c.instance_compared);
    return ok;
}

assumed_rules validation_assumed(const texsim_validation *v)
{
    const findings *f = &v->findings;
    bool unreplayed = texsim_tally_compared(&f->total) > f->pinned + f->replayed;
    const struct {
        bool used;
        texsim_assumption rule;
    } rules[] = {
        {v->policy_rules.assumption.name != NULL, v->policy_rules.assumption},
        {unreplayed, {"settled", "the frame is past any load's ramp, and no form is loading"}},
        {f->pinned > 0, {"pin", "the scene's pinned assets ignore the level"}},
        {f->replayed > 0, {"trace", "the replay's activation, ramp and loading; see its summary"}},
    };
    assumed_rules used = {.count = 0};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rules[i].used)
            used.items[used.count++] = rules[i].rule;
    return used;
}
