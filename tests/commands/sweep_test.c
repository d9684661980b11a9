/* Sweeps: their runs, their table, their verdicts and their shards. */
#include "commands/sweep/sweep.h"
#include "io/file.h"
#include "support/allocation.h"
#include "support/files.h"
#include "support/stage.h"
#include "support/test.h"
#include "table/table.h"
#include "texsim/repackage.h"

#include <math.h>
#include <string.h>

#define VARY(...) \
    .varied = (const char *const[]){__VA_ARGS__}, \
    .varied_count = COUNT_OF(((const char *const[]){__VA_ARGS__}))

/* Three houses, visited in turn three times over; each full form is 100 bytes and stores 50. */
static stage *round_trips(void)
{
    stage *s = stage_open("elden-ring");
    uint32_t row = stage_row(s, 100, 0, 1, INFINITY);
    for (int i = 0; i < 3; i++)
        STAGE_INSTANCE(s, 1000 * i, row, stage_asset(s, 2, 100, TEXSIM_PIN_NONE));
    for (int visit = 0; visit < 9; visit++)
        stage_path(s, visit, 1000 * (visit % 3), "cut");
    stage_set(s, "residency", "on-demand");
    stage_set(s, "pressure", "0");
    stage_set(s, "fps", "2");
    return s;
}

static char *try_sweep(const stage *s, texsim_sweep_setup setup, texsim_error *error)
{
    setup.scene = s->scene;
    setup.trace = s->trace;
    setup.options = &s->options;
    return texsim_sweep(&setup, error);
}

static const char *sweep(const stage *s, const char *folder, texsim_sweep_setup setup)
{
    texsim_error error;
    setup.directory = scratch_path(folder);
    char *text = try_sweep(s, setup, &error);
    assert_ok(text, &error);
    const char *kept = test_text("%s", text);
    texsim_text_free(text);
    return kept;
}

static const char *line_of(const char *text, const char *start)
{
    const char *line = strstr(text, start);
    assert_present(line);
    return test_text("%.*s", (int)strcspn(line + 1, "\n") + 1, line);
}

static const char *values_of(const char *varied)
{
    texsim_error error;
    sweep_plan plan = {0};
    const char *list = "";
    if (!plan_make(&plan, &(texsim_sweep_setup){VARY(varied)}, &error))
        list = test_text("%s", error.message);
    else
        for (size_t run = 0; run < plan.run_count; run++)
            list = test_text("%s%s ", list, plan_value(&plan, run, 0));
    plan_free(&plan);
    return list;
}

TEST(lists_and_ranges_are_spelled_out)
{
    assert_string_equal(values_of("linger=0.1..0.3:0.1,7"), "0.1 0.2 0.3 7 ");
    assert_string_equal(values_of("pressure=0..2,auto"), "0 1 2 auto ");
    assert_string_equal(values_of("--fov=40:60:10"), "40 50 60 ");
    assert_string_equal(values_of("budget=1KiB..4KiB:x2, none"), "1024 2048 4096 none ");
    assert_string_equal(values_of("device=hdd,nvme"), "hdd nvme ");
    assert_string_equal(values_of("draw_params=none,1..2"), "none 1..2 ");
    assert_contains(values_of("draw-params=a,"), "takes files");
    assert_contains(values_of("linger"), "write it like");
    assert_contains(values_of("lingr=1"), "the options are");
    assert_contains(values_of("linger=1,,2"), "--linger cannot be ''");
    assert_contains(values_of("linger=5..1"), "does not rise");
    assert_contains(values_of("linger=0..1e9"), "limit of 100,000 runs");
}

typedef struct checked_rows {
    stage *s;
    size_t count;
} checked_rows;

static const table_column row_columns[] = {
    {"budget", .required = true},       {"linger", .required = true},
    {"border-scale", .required = true}, {"digest", .required = true},
    {"read_bytes", .required = true},   {"foresight_read_bytes", .required = true}};

static bool check_row(void *context, table *t, texsim_error *error)
{
    checked_rows *rows = context;
    for (size_t i = 0; i < 3; i++)
        stage_set(rows->s, row_columns[i].name, table_text(t, i));
    texsim_summary_free(rows->s->summary);
    assert_string_equal(stage_finish(rows->s)->digest, table_text(t, 3));
    double read = 0, baseline = 0;
    assert_ok(table_number(t, 4, &read, error) && table_number(t, 5, &baseline, error), error);
    assert_true(read == (double)rows->s->summary->read_bytes && baseline <= read);
    rows->count++;
    return true;
}

TEST(each_row_is_the_single_replay_with_its_options)
{
    texsim_error error;
    checked_rows rows = {.s = round_trips()};
    sweep(rows.s, "crossed",
          (texsim_sweep_setup){VARY("budget=50,106,206,none", "linger=0,5", "border_scale=1,15")});
    table_format format = {row_columns, COUNT_OF(row_columns), .row = check_row};
    assert_ok(table_read(scratch_path("crossed/sweep.csv"), &format, &rows, NULL, &error), &error);
    assert_int_equal(rows.count, 16);
    assert_true(span_starts_with(read_bytes(scratch_path("crossed/sweep.png")), "\x89PNG", 4));
}

TEST(a_budget_sweep_names_the_smallest_and_shows_the_baseline)
{
    /* With room for two of three, dropping the oldest misses all 8 visits after the first, and
     * dropping the furthest misses 5: the second, third, fifth, seventh and ninth. */
    const char *text =
        sweep(round_trips(), "budgets", (texsim_sweep_setup){VARY("budget=105,106,206")});
    assert_contains(text, "453 B       303 B"); /* each with 53 B of initial load */
    assert_contains(text, "for every load is 106 B");
    assert_contains(text, "* 106 B");
    assert_contains(text, "  206 B  ");

    /* Rounded up, the low forms take 192 B and a full one 128 B: again there is room for two. */
    text =
        sweep(round_trips(), "budgets", (texsim_sweep_setup){VARY("budget=500", "alignment=64")});
    assert_contains(text, "453 B       303 B");

    text = sweep(round_trips(), "budgets",
                 (texsim_sweep_setup){VARY("budget=50", "residency=both,on-demand")});
    assert_contains(text, "the peak need is 306 B. To let a budget act, use --residency on-demand");
    assert_contains(text, "too small. The scene needs at least 106 B");
}

TEST(shards_merge_into_the_table_of_a_whole_sweep)
{
    texsim_error error;
    stage *s = round_trips();
    texsim_sweep_setup setup = {VARY("budget=106,206", "from=-1,0,1")};
    sweep(s, "whole", setup);
    const char *whole = read_text(scratch_path("whole/sweep.csv"));

    const char *folders[7];
    for (int i = 0; i < 7; i++) {
        setup.shard = test_text("%d/7", i);
        assert_int_equal(file_examine(scratch_path("together/sweep.png")).kind, FILE_ABSENT);
        sweep(s, "together", setup);
        sweep(s, test_text("apart-%d", i), setup);
        folders[i] = scratch_path(test_text("apart-%d", i));
    }
    assert_string_equal(read_text(scratch_path("together/sweep.csv")), whole);

    const char *first = read_text(scratch_path("apart-1/sweep.csv"));
    assert_true(strlen(first) < strlen(whole) && strncmp(first, whole, strlen(first)) == 0);
    assert_contains(first, "\n1,106,-1,");

    assert_refused(texsim_sweep_merge(folders, 6, scratch_path("merged"), &error), &error,
                   "5 of 6 runs");
    char *text = texsim_sweep_merge(folders, 7, scratch_path("merged"), &error);
    assert_ok(text, &error);
    texsim_text_free(text);
    assert_string_equal(read_text(scratch_path("merged/sweep.csv")), whole);
}

TEST(a_shard_of_an_edited_scene_is_never_mixed_in)
{
    texsim_error error;
    stage *s = round_trips();
    sweep(s, "stale", (texsim_sweep_setup){VARY("linger=0,1"), .shard = "1/2"});
    stage_path(s, 20, 0, NULL);
    assert_contains(sweep(s, "stale", (texsim_sweep_setup){VARY("linger=0,1"), .shard = "2/2"}),
                    "1 of 2 runs");
    const char *paths[] = {scratch_path("stale"), scratch_write_text("odd.csv", "a,b,c\n1,2,3\n")};
    assert_refused(texsim_sweep_merge(paths, 1, paths[0], &error), &error, "another sweep");
    assert_refused(texsim_sweep_merge(paths + 1, 1, paths[0], &error), &error, "odd.csv:1");
    paths[1] = scratch_write_text("odd.csv",
                                  "run,frames,peak_resident_bytes,sweep,runs\n1,2,\"1,024\",x,1\n");
    assert_refused(texsim_sweep_merge(paths + 1, 1, paths[0], &error), &error, "odd.csv:2");
    assert_refused(try_sweep(s, (texsim_sweep_setup){VARY("linger=0"), .shard = "3/2"}, &error),
                   &error, "from 1 to N");
    assert_refused(try_sweep(s, (texsim_sweep_setup){VARY("linger=0", "linger=1")}, &error), &error,
                   "twice");
}

typedef struct trial {
    stage *s;
    const char *directory;
} trial;

static bool sweep_a_shard(void *context, texsim_error *error)
{
    const trial *t = context;
    char *text = try_sweep(
        t->s,
        (texsim_sweep_setup){VARY("budget=106..107"), .shard = "1/2", .directory = t->directory},
        error);
    bool ok = text != NULL;
    texsim_text_free(text);
    return ok;
}

TEST(every_allocation_may_fail)
{
    sweep_allocations(sweep_a_shard, &(trial){round_trips(), scratch_path("failing")});
}

TEST(a_run_that_wants_less_does_not_beat_the_others)
{
    /* Step 4 wants nothing, so it takes least and never waits; it forgoes one house for 8 s. */
    const char *text = sweep(round_trips(), "pressure", (texsim_sweep_setup){VARY("pressure=0,4")});
    assert_contains(text, "\n* 0 ");
    assert_contains(line_of(text, "\n* 4 "), " 0           8 ");
    assert_contains(text, "kA below 1");
    text = sweep(round_trips(), "windows", (texsim_sweep_setup){VARY("from=0,4")});
    assert_null(strstr(text, "forgone"));
    text = sweep(round_trips(), "windows", (texsim_sweep_setup){VARY("to=4,8", "pressure=0,4")});
    assert_contains(line_of(text, "\n* 4          4 "), " 0           4 ");
}

static texsim_thresholds switch_at_ten(const void *state, const texsim_instance *instance,
                                       const texsim_use *use)
{
    (void)state, (void)instance, (void)use;
    return (texsim_thresholds){.switching = TEXSIM_SWITCHES, .leave = 10, .enter = 10, .scale = 1};
}

TEST(a_supplied_policy_is_swept_on_a_scene_of_any_game)
{
    texsim_error error;
    stage *s = stage_open("our-engine");
    STAGE_INSTANCE(s, 50, TEXSIM_NONE, stage_asset(s, 2, 100, TEXSIM_PIN_NONE));
    stage_path(s, 0, 0, NULL);
    const texsim_policy policy = {.name = "ten metres", .thresholds = switch_at_ten};
    texsim_sweep_setup setup = {VARY("border-scale=1,10"), .directory = scratch_path("own")};
    assert_refused(try_sweep(s, setup, &error), &error, "our-engine");
    setup.policy = &policy;
    const char *text = sweep(s, "own", setup);
    assert_contains(strstr(text, " 1  "), " 2 B");
    assert_contains(strstr(text, " 10  "), " 102 B");
}

TEST(misuse_is_an_error)
{
    texsim_error error;
    assert_refused(texsim_sweep(NULL, &error), &error, "needs a scene");
    assert_refused(try_sweep(round_trips(), (texsim_sweep_setup){0}, &error), &error, "a folder");
    assert_refused(try_sweep(round_trips(), (texsim_sweep_setup){VARY(NULL)}, &error), &error,
                   "NULL");
    assert_refused(texsim_sweep_merge(NULL, 1, "out", &error), &error, "needs shards");
}

TEST(reads_include_the_initial_load)
{
    /* Keeping both forms reads all 153 B before the clock starts, and nothing after. */
    const char *text =
        sweep(round_trips(), "modes", (texsim_sweep_setup){VARY("residency=both,on-demand")});
    assert_contains(line_of(text, " both  "), " 153 B");
}

TEST(a_budget_that_only_lowers_ka_is_too_small)
{
    /* The balancer acts in the first second, so that nothing is refused within the window. */
    stage *s = stage_open("elden-ring");
    STAGE_INSTANCE(s, 80, stage_row(s, 100, 0, 1, INFINITY),
                   stage_asset(s, 2, 100, TEXSIM_PIN_NONE));
    stage_path(s, 0, 0, NULL);
    stage_path(s, 4, 0, NULL);
    stage_set(s, "residency", "on-demand");
    stage_set(s, "from", "1");
    assert_contains(sweep(s, "balanced", (texsim_sweep_setup){VARY("budget=50,200")}),
                    "for every load is 200 B");
    assert_contains(sweep(s, "balanced", (texsim_sweep_setup){VARY("budget=50")}),
                    "Even then, kA is below 1 for 3");
}

TEST(what_a_scene_leaves_out_reaches_the_verdict_and_survives_a_merge)
{
    texsim_error error;
    stage *s = round_trips();
    assert_null(strstr(sweep(s, "complete", (texsim_sweep_setup){VARY("budget=206")}), "at least"));
    texsim_scene_set_incomplete(s->scene, &(texsim_incomplete){.stand_ins = 9});
    assert_ok(texsim_scene_add_note(s->scene, "A note, with \x1b in it.", &error), &error);
    sweep(s, "lacking", (texsim_sweep_setup){VARY("budget=206"), .shard = "1/1"});
    const char *folder = scratch_path("lacking");
    char *text = texsim_sweep_merge(&folder, 1, scratch_path("lacking-merged"), &error);
    assert_ok(text, &error);
    assert_contains(text, "for every load is at least 206 B");
    assert_contains(text, "9 stand-ins");
    assert_contains(text, "A note, with \\x1");
    texsim_text_free(text);

    folder = source_path("tests/released/format-1/sweeps/elden-ring");
    text = texsim_sweep_merge(&folder, 1, scratch_path("released"), &error);
    assert_ok(text, &error);
    assert_contains(text, "not recorded");
    texsim_text_free(text);
}

TEST(released_columns_keep_their_places)
{
    sweep(round_trips(), "columns", (texsim_sweep_setup){VARY("budget=206")});
    const char *released =
        read_text(source_path("tests/released/format-1/sweeps/elden-ring/sweep.csv"));
    assert_memory_equal(read_text(scratch_path("columns/sweep.csv")), released,
                        strcspn(released, "\n"));
}

/* One wall, 2 m wide and 10 m away, which the screen shows at 274 texels. Its texture is BC7, of
 * 1,024 texels in the full form and 64 in the low. */
static stage *wall(void)
{
    texsim_error error;
    stage *s = stage_open("elden-ring");
    uint32_t asset = stage_asset(s, 5488, 1398128, TEXSIM_PIN_NONE);
    texsim_texture texture = {.asset = asset,
                              .forms = {{1024, 1024, 11, "BC7"}, {64, 64, 7, "BC7"}}};
    assert_ok(texsim_scene_add_texture(s->scene, &texture, &error), &error);
    STAGE_INSTANCE(s, 0, stage_row(s, 20, 1, 1, INFINITY), asset);
    stage_path(s, 0, 10, NULL);
    stage_path(s, 1, 10, NULL);
    return s;
}

TEST(with_sizes_blur_is_mips_short)
{
    const char *text = sweep(wall(), "mips", (texsim_sweep_setup){VARY("pressure=0,4")});
    assert_null(strstr(text, "forgone"));
    assert_contains(line_of(text, "\n  4  "), " 2.1 "); /* log2(274 / 64) */
    assert_contains(text, "the scene takes 1.34 MiB of memory and reads 685 KiB (pressure 0).");
    text = sweep(wall(), "mips", (texsim_sweep_setup){VARY("pressure=4")});
    assert_contains(text, "never does; at best it is 2.1 mips short");
    text = sweep(wall(), "mips", (texsim_sweep_setup){VARY("border-scale=0.25")});
    assert_contains(text, "Try a larger --border-scale");
    text = sweep(wall(), "mips", (texsim_sweep_setup){VARY("policy=per-mip", "budget=8KiB")});
    assert_contains(text, "Try larger budgets");
}

TEST(a_sweep_of_a_rate_names_the_lowest_that_looks_sharp)
{
    stage *s = wall();
    stage_path(s, 100, 10, NULL);
    stage_set(s, "residency", "on-demand");
    stage_set(s, "device", "nvme");
    stage_set(s, "start", "cold");
    /* The full form is wanted from 1.6 s, and stores 683 KiB. At 2.1 mips short, it may be late for
     * 4.7 s of the 100: so it has 3.1 s to load, which takes 220 KiB/s. */
    texsim_sweep_setup rates = {VARY("device.read_bytes_per_second=64KiB..1MiB:x2")};
    assert_contains(sweep(s, "rates", rates),
                    "tried that stays within 0.1 mips on average is 256 KiB/s");
    rates = (texsim_sweep_setup){VARY("device.read_bytes_per_second=64KiB,128KiB")};
    assert_null(strstr(sweep(s, "rates", rates), "The lowest"));
}

TEST(draw_parameters_are_varied_on_copies_of_the_scene)
{
    texsim_error error;
    stage *s = wall();
    const char *rows = scratch_write_text(
        "near.csv", test_text("ID,tex_lv01_BorderDist,tex_lv01_PlayDist\n%lld,5,1\n",
                              (long long)s->scene->draw_params[0].id));
    texsim_sweep_setup setup = {VARY(test_text("draw-params=%s,none", rows))};
    const char *text = sweep(s, "rows", setup);
    assert_contains(line_of(text, "near.csv "), " 2.1 ");
    assert_contains(text, "(draw-params none).");
    assert_true(s->scene->draw_params[0].border == 20);

    setup.shard = "1/2";
    sweep(s, "edited", setup);
    scratch_write_text("near.csv", test_text("ID,tex_lv01_BorderDist,tex_lv01_PlayDist\n%lld,6,1\n",
                                             (long long)s->scene->draw_params[0].id));
    setup.shard = "2/2";
    assert_contains(sweep(s, "edited", setup), "1 of 2 runs");
    assert_refused(try_sweep(stage_open("sunset-overdrive"), setup, &error), &error,
                   "takes no draw parameters");
}

#define POLICIES "policy=elden-ring,sunset-overdrive,per-mip"

static bool check_policy_row(void *context, table *t, texsim_error *error)
{
    checked_rows *rows = context;
    stage_set(rows->s, "policy", table_text(t, 0));
    stage_set(rows->s, "budget", table_text(t, 1));
    texsim_scene *scene = texsim_scene_repackage(rows->s->scene, &rows->s->options, error);
    texsim_setup setup = {.scene = scene, .options = &rows->s->options};
    texsim_summary *summary = scene ? texsim_replay(&setup, rows->s->trace, error) : NULL;
    assert_ok(summary, error);
    assert_string_equal(summary->digest, table_text(t, 2));
    texsim_summary_free(summary);
    texsim_scene_free(scene);
    rows->count++;
    return true;
}

TEST(policies_are_compared_by_the_least_memory_that_looks_sharp)
{
    texsim_error error;
    checked_rows rows = {.s = wall()};
    const char *text =
        sweep(rows.s, "policies", (texsim_sweep_setup){VARY(POLICIES, "budget=128KiB..2MiB:x4")});
    /* The mips from 256 down are 87,408 B, and are short by log2(274 / 256) = 0.099. */
    assert_contains(
        text, "per-mip takes 85.4 KiB of memory and reads 42.7 KiB (budget 128 KiB). Try smaller");
    assert_contains(
        text, "sunset-overdrive takes 1.33 MiB of memory and reads 683 KiB (budget 2 MiB).\n");
    assert_contains(text,
                    "elden-ring takes 1.34 MiB of memory and reads 685 KiB, keeping both forms");

    const table_column columns[] = {
        {"policy", .required = true}, {"budget", .required = true}, {"digest", .required = true}};
    table_format format = {columns, COUNT_OF(columns), .row = check_policy_row};
    assert_ok(table_read(scratch_path("policies/sweep.csv"), &format, &rows, NULL, &error), &error);
    assert_int_equal(rows.count, 9);
    assert_refused(try_sweep(round_trips(), (texsim_sweep_setup){VARY(POLICIES)}, &error), &error,
                   "no texture sizes");
}

TEST(each_screen_has_its_own_answer)
{
    const char *text = sweep(
        wall(), "screens", (texsim_sweep_setup){VARY("policy=per-mip", "screen-height=720,2160")});
    assert_contains(text, "per-mip at 720 lines takes 85.4 KiB");
    assert_contains(text, "per-mip at 2160 lines takes 1.33 MiB");
    text = sweep(wall(), "screens", (texsim_sweep_setup){VARY("screen-height=701..717")});
    assert_contains(text, "cannot be compared between different screens");
    assert_null(strstr(text, " takes "));
}

TEST(each_distinct_scene_is_made_once)
{
    texsim_error error;
    stage *s = wall();
    texsim_sweep_setup setup = {s->scene, s->trace,
                                VARY("mip-bias=0,1", POLICIES, "tail=32,64", "budget=1,2")};
    sweep_plan plan = {0};
    sweep_scenes scenes = {0};
    assert_ok(plan_make(&plan, &setup, &error) && scenes_make(&scenes, &setup, &plan, &error),
              &error);
    assert_int_equal(scenes.made.count, 3); /* Sunset Overdrive's, and one for each tail */
    scenes_free(&scenes);
    plan_free(&plan);
}

static bool add_own_figure(void *state, texsim_summary *summary, texsim_error *error)
{
    (void)state;
    const char *name = summary->options.linger == 0   ? "eager"
                       : summary->options.linger == 1 ? "brief"
                                                      : "lazy";
    return texsim_summary_add_figure(summary, (texsim_figure){name, TEXSIM_UNIT_COUNT, 7}, error);
}

TEST(runs_with_different_figures_share_a_table_however_they_are_sharded)
{
    const texsim_policy policy = {.name = "own", .summarise = add_own_figure};
    texsim_sweep_setup setup = {VARY("linger=0..2"), .policy = &policy};
    stage *s = round_trips();
    sweep(s, "union", setup);
    const char *whole = read_text(scratch_path("union/sweep.csv"));
    assert_contains(whole, ",eager,brief,lazy,");
    assert_contains(line_of(whole, "\n2,"), ",,7,,");
    for (int i = 2; i > 0; i--) {
        setup.shard = test_text("%d/2", i);
        sweep(s, "union-shards", setup);
    }
    assert_string_equal(read_text(scratch_path("union-shards/sweep.csv")), whole);
}

static bool sweep_policies(void *context, texsim_error *error)
{
    const trial *t = context;
    texsim_sweep_setup setup = {VARY("policy=sunset-overdrive,per-mip"), .shard = "1/2",
                                .directory = t->directory};
    char *text = try_sweep(t->s, setup, error);
    bool ok = text != NULL;
    texsim_text_free(text);
    return ok;
}

TEST(every_allocation_for_a_policy_may_fail)
{
    sweep_allocations(sweep_policies, &(trial){wall(), scratch_path("failing-policies")});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_and_ranges_are_spelled_out),
        cmocka_unit_test(each_row_is_the_single_replay_with_its_options),
        cmocka_unit_test(a_budget_sweep_names_the_smallest_and_shows_the_baseline),
        cmocka_unit_test(shards_merge_into_the_table_of_a_whole_sweep),
        cmocka_unit_test(a_shard_of_an_edited_scene_is_never_mixed_in),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(a_run_that_wants_less_does_not_beat_the_others),
        cmocka_unit_test(a_supplied_policy_is_swept_on_a_scene_of_any_game),
        cmocka_unit_test(misuse_is_an_error),
        cmocka_unit_test(reads_include_the_initial_load),
        cmocka_unit_test(a_budget_that_only_lowers_ka_is_too_small),
        cmocka_unit_test(what_a_scene_leaves_out_reaches_the_verdict_and_survives_a_merge),
        cmocka_unit_test(released_columns_keep_their_places),
        cmocka_unit_test(with_sizes_blur_is_mips_short),
        cmocka_unit_test(a_sweep_of_a_rate_names_the_lowest_that_looks_sharp),
        cmocka_unit_test(draw_parameters_are_varied_on_copies_of_the_scene),
        cmocka_unit_test(policies_are_compared_by_the_least_memory_that_looks_sharp),
        cmocka_unit_test(each_screen_has_its_own_answer),
        cmocka_unit_test(each_distinct_scene_is_made_once),
        cmocka_unit_test(runs_with_different_figures_share_a_table_however_they_are_sharded),
        cmocka_unit_test(every_allocation_for_a_policy_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
