/* Fitting mods, judged by a check of the result and by reading its files back. */
#include "texsim/fit.h"

#include "base/random.h"
#include "base/text.h"
#include "games/elden_ring/format/binder.h"
#include "games/elden_ring/format/dcx_write.h"
#include "games/elden_ring/format/tpf.h"
#include "games/elden_ring/format/tpf_write.h"
#include "games/elden_ring/import/importer.h"
#include "io/file.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/sample_bytes.h"
#include "support/test.h"
#include "support/textures.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

FUZZ_TARGET(tpf_cut);

static texsim_error error;

/* Making files. */

static void put(const char *name, bool written, buffer *content)
{
    assert_ok(written, &error);
    scratch_write(name, buffer_span(content));
    buffer_free(content);
}

static const char *package_path(const char *folder, const char *package, texsim_level form)
{
    return test_text("%s/%s", folder, game_package_path(package, form == TEXSIM_LOW).text);
}

static void put_sources(const char *name, const tpf_source *textures, size_t count)
{
    buffer package = {0}, file = {0};
    assert_ok(tpf_write(textures, count, &package, &error), &error);
    put(name, dcx_write(COMPRESSION_ZSTD, 1, buffer_span(&package), &file, &error), &file);
    buffer_free(&package);
}

static texture_info square(uint32_t side)
{
    return (texture_info){
        .format = PIXEL_BC1, .width = side, .height = side, .mips = pixel_full_mip_count(side)};
}

/* Its textures are NAME_a, which the model draws, and NAME_n, which it does not. */
static void put_pair(const char *folder, const char *package, texsim_level form, texture_info a,
                     texture_info n)
{
    const char *ending = form == TEXSIM_LOW ? "_l" : "";
    buffer pixels[2] = {0};
    tpf_source textures[] = {{test_text("%s_a%s", package, ending), sample_texture(a, &pixels[0])},
                             {test_text("%s_n%s", package, ending), sample_texture(n, &pixels[1])}};
    put_sources(package_path(folder, package, form), textures, 2);
    buffer_free(&pixels[0]);
    buffer_free(&pixels[1]);
}

static void put_package(const char *folder, const char *package, texsim_level form, uint32_t side)
{
    put_pair(folder, package, form, square(side), square(4));
}

/* A model that draws the package's first texture, and where its one instance stands. */
typedef struct prop {
    const char *package;
    double x, span;
} prop;

/* One dungeon, in which things are drawn within 100 m and are sharp within 20 m. */
static void put_install(const char *root, const prop *props, uint32_t count)
{
    msb_model models[16];
    msb_part parts[16];
    buffer file = {0};
    const char *rows = "ID,refDrawParamId\n";
    for (uint32_t i = 0; i < count; i++) {
        const char *name = test_text("aeg001_%03u", i);
        material_sampler sampler = {"a", test_text("%s_a.tif", props[i].package)};
        flver model = {.box = {{0, 0, 0}, {2, 2, 2}},
                       .materials = &(flver_material){"plain.matxml", {&sampler, 1}},
                       .material_count = 1,
                       .spans = &props[i].span};
        buffer tables = {0};
        assert_ok(flver_write(&model, &tables, &error), &error);
        binder_entry entry = {"model.flver", 200, buffer_span(&tables)};
        put(test_text("%s/%s", root, game_model_path(name).text),
            binder_write(&entry, 1, &file, &error), &file);
        buffer_free(&tables);
        models[i] = (msb_model){name, MSB_ASSET};
        parts[i] = (msb_part){name, i, false, 0, {(float)props[i].x, 0, 0}, {0, 0, 0}, {1, 1, 1}};
        rows = test_text("%s%u,1\n", rows, 1000 + i);
    }
    msb layout = {.models = models, .parts = parts, .model_count = count, .part_count = count};
    put(test_text("%s/map/mapstudio/m10_00_00_00.msb", root), msb_write(&layout, &file, &error),
        &file);
    put(test_text("%s/material/allmaterial-matbinbnd-dcx/plain.matbin", root),
        matbin_write((sampler_list){0}, &file, &error), &file);
    scratch_write_text(test_text("%s/regulation-bin/AssetEnvironmentGeometryParam.csv", root),
                       rows);
    scratch_write_text(test_text("%s/regulation-bin/PartsDrawParam.csv", root),
                       "ID,tex_lv01_BorderDist,tex_lv01_PlayDist,drawDist\n1,20,0,100\n");
}

/* WALL and PEBBLE share a place, and only the wall shows its texture large. ALONE is far off.
 * PINNED is always drawn low, and the game lacks NEW. */
#define WALL "aet001_001"
#define PEBBLE "aet001_002"
#define ALONE "aet001_003"
#define PINNED "aet098_004"
#define NEW "aet001_005"

static const prop props[] = {
    {WALL, 0, 4}, {PEBBLE, 4, 0.02}, {ALONE, 1000, 1}, {PINNED, 2000, 1}, {NEW, 2050, 1}};

static int write_game(void **state)
{
    (void)state;
    put_install("game", props, COUNT_OF(props));
    for (size_t i = 0; i + 1 < COUNT_OF(props); i++) {
        put_package("game", props[i].package, TEXSIM_FULL, 64);
        put_package("game", props[i].package, TEXSIM_LOW, 16);
    }
    for (size_t i = 0; i < 3; i++) {
        put_package("sharp", props[i].package, TEXSIM_FULL, 256);
        put_package("sharp", props[i].package, TEXSIM_LOW, 32);
    }
    put_package("sharp", NEW, TEXSIM_FULL, 8);
    put_package("sharp", NEW, TEXSIM_LOW, 4);
    return 0;
}

/* Running. */

typedef struct trial {
    const char *game, *mod, *out; /* in the scratch folder; the game's default is "game" */
    uint64_t budget;
    bool below_unmodded, dry_run;
} trial;

static const char *summary;

static bool try_fit(trial t, texsim_fit *totals)
{
    const char *mod = scratch_path(t.mod);
    texsim_check_setup check = {.install = scratch_path(t.game ? t.game : "game"),
                                .mods = &mod,
                                .mod_count = 1,
                                .budget = t.budget};
    texsim_fit_setup setup = {.check = &check,
                              .directory = t.out ? scratch_path(t.out) : NULL,
                              .below_unmodded = t.below_unmodded,
                              .dry_run = t.dry_run};
    texsim_fit *result = texsim_fit_create(&setup, &error);
    if (!result)
        return false;
    char *text = texsim_fit_text(result, &error);
    assert_ok(text, &error);
    summary = test_text("%s", text);
    if (totals)
        *totals = *result;
    texsim_text_free(text);
    texsim_fit_free(result);
    return true;
}

static texsim_fit fit(trial t)
{
    texsim_fit totals = {0};
    assert_ok(try_fit(t, &totals), &error);
    return totals;
}

static const char *findings; /* of the last check, as lines of "kind file" */

/* With the trial's new mod, if it names one. */
static texsim_check check(trial t)
{
    const char *mods[] = {scratch_path(t.mod), t.out ? scratch_path(t.out) : NULL};
    texsim_check_setup setup = {.install = scratch_path(t.game ? t.game : "game"),
                                .mods = mods,
                                .mod_count = t.out ? 2 : 1,
                                .budget = t.budget};
    texsim_check *result = texsim_check_create(&setup, &error);
    assert_ok(result, &error);
    findings = "";
    for (size_t i = 0; i < result->errors + result->warnings; i++) {
        texsim_finding found;
        assert_ok(texsim_check_finding(result, i, &found, &error), &error);
        if (strcmp(found.kind, "overridden") != 0)
            findings = test_text("%s%s %s\n", findings, found.kind, found.file);
    }
    texsim_check totals = *result;
    texsim_check_free(result);
    return totals;
}

/* Reading back. */

static bool exists(const char *name)
{
    return file_examine(scratch_path(name)).kind != FILE_ABSENT;
}

/* Without its wrapper. It lasts until the suite exits. */
static byte_span content_of(const char *path)
{
    game_reader r = {0};
    byte_span content;
    assert_ok(game_file_read(&r, path, &content, &error), &error);
    content = read_bytes(scratch_write("decoded", content));
    game_reader_free(&r);
    return content;
}

static tpf_entry entry_of(byte_span content, uint32_t index)
{
    tpf_package package;
    tpf_entry entry = {0};
    assert_ok(tpf_open(content, &package, &error), &error);
    for (uint32_t i = 0; i <= index; i++)
        assert_ok(tpf_next(&package, &entry, &error), &error);
    return entry;
}

static texture_info texture_in(const char *folder, const char *package, texsim_level form)
{
    return entry_of(content_of(scratch_path(package_path(folder, package, form))), 0).texture;
}

/* Whether each texture of `cut` is the last mips of the same one of `whole`, byte for byte. */
static bool keeps_mips_of(const char *cut_path, const char *whole_path)
{
    byte_span cut = content_of(scratch_path(cut_path)),
              whole = content_of(scratch_path(whole_path));
    tpf_package kept, all;
    assert_ok(tpf_open(cut, &kept, &error) && tpf_open(whole, &all, &error), &error);
    bool is_same = kept.count == all.count;
    for (uint32_t i = 0; is_same && i < all.count; i++) {
        texture_info a = entry_of(cut, i).texture, b = entry_of(whole, i).texture;
        if (a.mips < b.mips)
            b = texture_mip_range(&b, b.mips - a.mips, a.mips);
        is_same = a.format == b.format && a.srgb == b.srgb && a.width == b.width &&
                  a.height == b.height && a.pixels.size == b.pixels.size &&
                  memcmp(a.pixels.data, b.pixels.data, a.pixels.size) == 0;
    }
    return is_same;
}

/* Choosing. */

TEST(takes_what_is_seen_least_and_only_where_memory_is_over)
{
    trial t = {.mod = "sharp"};
    t.budget = check(t).peak_bytes - 1;
    t.out = "least";
    texsim_fit totals = fit(t);
    assert_int_equal(totals.textures_shrunk, 1);
    assert_int_equal(totals.places_over_budget, 0);
    assert_false(exists(package_path("least", WALL, TEXSIM_FULL)));
    assert_false(exists(package_path("least", ALONE, TEXSIM_FULL)));
    assert_int_equal(texture_in("least", PEBBLE, TEXSIM_FULL).width, 128);
    /* The mod's own twin comes along as it is. */
    assert_same_bytes(content_of(scratch_path(package_path("least", PEBBLE, TEXSIM_LOW))),
                      content_of(scratch_path(package_path("sharp", PEBBLE, TEXSIM_LOW))));
    assert_contains(read_text(scratch_path("least/changes.csv")),
                    "\nasset/aet/aet001/aet001_002.tpf.dcx,aet001_002_a,shrunk,sharp,BC1,256,256,"
                    "128,128,64,64,1,32768,0,\"m10_00_00_00 at 8, 8, 8\"\n");
    assert_true(text_matches("*has not been loaded in the*game.*", summary));
    assert_int_equal(check(t).peak_bytes, totals.peak_bytes);
    assert_string_equal(findings, "");
}

TEST(a_step_that_a_later_one_makes_needless_is_undone)
{
    put_package("uneven", WALL, TEXSIM_FULL, 512);
    put_package("uneven", PEBBLE, TEXSIM_FULL, 128);
    trial t = {.mod = "uneven"};
    t.budget = check(t).peak_bytes - 100000;
    t.out = "undone";
    assert_int_equal(fit(t).textures_shrunk, 1);
    assert_int_equal(texture_in("undone", WALL, TEXSIM_FULL).width, 256);
    /* 1080 lines * 4 m / (2 tan 21.5 degrees * 256 texels) */
    assert_contains(summary, "softer within 21.4 m");
}

TEST(stops_at_the_unmodded_size_unless_asked)
{
    trial t = {.mod = "tall", .out = "floor", .budget = 1};
    put_package("big-game", WALL, TEXSIM_FULL, 256);
    put_package("big-game", WALL, TEXSIM_LOW, 64);
    put_install("big-game", props, 1);
    put_package("tall", WALL, TEXSIM_FULL, 512);
    put_package("tall", WALL, TEXSIM_LOW, 512);
    t.game = "big-game";
    assert_int_equal(fit(t).places_over_budget, 1);
    assert_contains(summary, "cannot be met");
    assert_contains(summary, "even without mods");
    assert_int_equal(texture_in("floor", WALL, TEXSIM_FULL).width, 256);
    assert_int_equal(texture_in("floor", WALL, TEXSIM_LOW).width, 64);
    t.below_unmodded = true;
    fit(t);
    assert_int_equal(texture_in("floor", WALL, TEXSIM_FULL).width, 64);
    assert_int_equal(texture_in("floor", WALL, TEXSIM_LOW).width, 16);
}

TEST(with_no_budget_it_only_makes_twins)
{
    put_package("twinless", WALL, TEXSIM_FULL, 256);
    put_package("twinless", NEW, TEXSIM_FULL, 256);
    put_package("twinless", "aet777_777", TEXSIM_FULL, 32);
    trial t = {.mod = "twinless"};
    assert_int_equal(check(t).errors, 2);
    t.out = "twins";
    texsim_fit totals = fit(t);
    assert_int_equal(totals.files, 3);
    assert_int_equal(totals.twins_made, 3);
    assert_int_equal(totals.errors_left, 0);
    assert_int_equal(texture_in("twins", WALL, TEXSIM_LOW).width, 16); /* as the game's */
    assert_int_equal(texture_in("twins", NEW, TEXSIM_LOW).width, 64);
    assert_true(keeps_mips_of(package_path("twins", NEW, TEXSIM_LOW),
                              package_path("twinless", NEW, TEXSIM_FULL)));
    assert_contains(summary, "aet001_001_a_l: stale twin replaced");
    assert_int_equal(check(t).errors, 0);
    assert_null(strstr(findings, "twin "));

    /* The header of published mods, a zlib stream of level 9, and no padding. */
    byte_span file = read_bytes(scratch_path(package_path("twins", NEW, TEXSIM_LOW)));
    dcx_header header;
    assert_ok(dcx_read_header(file, file.size, &header, &error), &error);
    assert_string_equal(header.tag, "DFLT");
    assert_memory_equal(file.data + DCX_HEADER_SIZE, "\x78\xDA", 2);
    assert_int_equal(file.size, DCX_HEADER_SIZE + header.payload_size);
}

/* Seeded mods. */

static texture_info random_texture(rng *random)
{
    static const uint32_t sides[] = {4, 16, 24, 64, 72, 128, 132, 200, 256};
    static const pixel_format formats[] = {PIXEL_BC1, PIXEL_BC1, PIXEL_BC7, PIXEL_R8};
    texture_info t = {.format = formats[random_below(random, COUNT_OF(formats))],
                      .width = sides[random_below(random, COUNT_OF(sides))],
                      .height = sides[random_below(random, COUNT_OF(sides))]};
    t.mips = pixel_full_mip_count(MAX(t.width, t.height));
    if (random_below(random, 4) == 0)
        t.mips = 1 + random_below(random, t.mips);
    if (random_below(random, 10) == 0)
        t.layers = 2;
    return t;
}

/* Returns whether it has a twin of its own that can be read. */
static bool put_random_package(rng *random, const char *mod, const char *package)
{
    texture_info a = random_texture(random), n = random_texture(random);
    uint32_t twin = random_below(random, 8);
    if (twin != 0)
        put_pair(mod, package, TEXSIM_FULL, a, n);
    if (twin == 1)
        scratch_write_text(package_path(mod, package, TEXSIM_LOW), "rubbish");
    else if (twin == 2)
        put_pair(mod, package, TEXSIM_LOW, a, n);
    else if (twin <= 4)
        put_pair(mod, package, TEXSIM_LOW, random_texture(random), n);
    return twin != 1 && twin <= 4;
}

static void assert_sound_cut(trial t, const char *package, bool has_twin)
{
    const char *full = package_path(t.mod, package, TEXSIM_FULL);
    const char *twin = package_path(t.mod, package, TEXSIM_LOW);
    const char *new_full = package_path(t.out, package, TEXSIM_FULL);
    const char *new_twin = package_path(t.out, package, TEXSIM_LOW);
    if (exists(new_twin))
        assert_true((has_twin && keeps_mips_of(new_twin, twin)) || keeps_mips_of(new_twin, full));
    if (!exists(new_full))
        return;
    assert_true(keeps_mips_of(new_full, full));
    assert_null(strstr(findings, test_text("twin_larger %s", scratch_path(new_twin))));
    texture_info was = texture_in(t.mod, package, TEXSIM_FULL);
    texture_info is = texture_in(t.out, package, TEXSIM_FULL);
    if (is.width != was.width && !t.below_unmodded && strcmp(package, NEW) != 0)
        assert_true(is.width >= 64 && is.height >= 64);
    if (is.mips < was.mips)
        assert_true(is.mips > 1);
}

TEST(any_mod_comes_out_as_a_check_finds_it)
{
    size_t shrunk = 0, met = 0;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        rng random = {seed};
        trial t = {.mod = test_text("mod%d", (int)seed), .below_unmodded = seed % 3 == 0};
        bool has_twin[COUNT_OF(props)];
        for (size_t i = 0; i < COUNT_OF(props); i++)
            has_twin[i] = put_random_package(&random, t.mod, props[i].package);
        texsim_check before = check(t);
        t.budget = before.peak_bytes * (30 + random_below(&random, 80)) / 100;
        t.out = test_text("out%d", (int)seed);
        t.dry_run = true;
        texsim_fit planned = fit(t);
        const char *list = read_text(scratch_path(test_text("%s/changes.csv", t.out)));
        assert_false(exists(test_text("%s/asset", t.out)));

        t.dry_run = false;
        texsim_fit done = fit(t);
        assert_string_equal(read_text(scratch_path(test_text("%s/changes.csv", t.out))), list);
        texsim_check after = check(t);
        assert_int_equal(done.peak_bytes_before, before.peak_bytes);
        assert_int_equal(done.peak_bytes, after.peak_bytes);
        assert_int_equal(planned.peak_bytes, after.peak_bytes);
        assert_int_equal(done.places_over_budget, after.places_over_budget);
        assert_int_equal(done.errors_left, after.errors);
        assert_null(strstr(findings, "stale_twin"));
        assert_null(strstr(findings, "missing_twin"));
        assert_null(strstr(findings, "bad_size"));
        for (size_t i = 0; i < COUNT_OF(props); i++)
            assert_sound_cut(t, props[i].package, has_twin[i]);
        shrunk += done.textures_shrunk;
        met += done.textures_shrunk > 0 && done.places_over_budget == 0;
    }
    assert_true(shrunk > 40 && met > 4);
}

/* The folder. */

static void assert_out_refused(const char *out, const char *words)
{
    assert_refused(try_fit((trial){.mod = "sharp", .out = out, .budget = 1}, NULL), &error, words);
}

TEST(refuses_a_folder_that_is_not_its_own)
{
    assert_out_refused("sharp", "is an input");
    assert_out_refused("sharp/lite/deep", "is an input");
    assert_out_refused("game/../game/mod", "is an input");
    assert_out_refused("absent/../sharp/lite", "sharp/lite: ");
    assert_out_refused(".", "--out holds");
    assert_false(exists("sharp/lite") || exists("game/mod") || exists("absent"));

    scratch_write_text("plain", "");
    assert_out_refused("plain", "not a folder");
    assert_out_refused("plain/inner", "not a folder");
    static const char *const others[] = {"notes.txt", "changes.csv", "fit.json", "chr/c0000.dcx",
                                         "asset/aet/aet001/aet001_001.tpf.dcx"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        const char *path = scratch_write_text(test_text("other%d/%s", (int)i, others[i]), "{}");
        assert_out_refused(test_text("other%d", (int)i), "fit did not write");
        assert_string_equal(read_text(path), "{}");
    }
}

TEST(replaces_its_own_work_whole_and_only_while_it_is_untouched)
{
    trial t = {.mod = "sharp", .out = "again", .budget = 1};
    const char *wall = package_path("again", WALL, TEXSIM_FULL);
    fit(t);
    assert_true(exists(wall));
    t.dry_run = true;
    assert_refused(try_fit(t, NULL), &error, "the list of a dry run");
    t = (trial){.mod = "sharp", .out = "again"};
    assert_int_equal(fit(t).files, 0);
    assert_false(exists(wall));

    t.budget = 1;
    fit(t);
    buffer edited = {0};
    byte_span file = read_bytes(scratch_path(wall));
    buffer_append(&edited, file.data, file.size);
    overwrite(&edited, file.size - 1, 1, file.data[file.size - 1] ^ 1U);
    put(wall, true, &edited);
    assert_out_refused("again", "aet001_001.tpf.dcx, which was changed");
}

static void link_folder(const char *target, const char *link)
{
    uv_fs_t request;
    int status = uv_fs_symlink(NULL, &request, scratch_path(target), scratch_path(link),
                               UV_FS_SYMLINK_DIR, NULL);
    uv_fs_req_cleanup(&request);
    if (status != 0 || !exists(link))
        test_skip_because("links cannot be made here");
}

TEST(no_link_leads_it_into_an_input)
{
    link_folder("sharp/asset", "shortcut");
    assert_out_refused("shortcut/lite", "is an input");
    assert_ok(output_make_directory(scratch_path("linked"), &error) &&
                  output_make_directory(scratch_path("sharp/empty"), &error),
              &error);
    link_folder("sharp/empty", "linked/asset");
    assert_out_refused("linked", "is a link");
}

static bool fit_once(void *setup, texsim_error *failure)
{
    texsim_fit *result = texsim_fit_create(setup, failure);
    char *text = result ? texsim_fit_text(result, failure) : NULL;
    texsim_text_free(text);
    texsim_fit_free(result);
    return text != NULL;
}

TEST(refuses_misuse_and_reports_each_allocation_that_fails)
{
    put_install("tiny", props, 1);
    put_package("one", WALL, TEXSIM_FULL, 128);
    const char *mod = scratch_path("one");
    texsim_check_setup game = {.install = scratch_path("tiny"), .budget = 1, .threads = 1};
    texsim_fit_setup setup = {.check = &game};
    assert_refused(texsim_fit_create(NULL, &error), &error, "needs an install");
    assert_refused(texsim_fit_create(&setup, &error), &error, "there is no mod");
    game.mod_count = 1;
    assert_refused(texsim_fit_create(&setup, &error), &error, "is NULL");
    game.mods = &mod;
    assert_refused(texsim_fit_create(&setup, &error), &error, "needs --out");
    assert_refused(texsim_fit_json(NULL, &error), &error, "is NULL");
    setup.directory = scratch_path("swept");
    sweep_allocations(fit_once, &setup);
    sweep_damage(tpf_cut, content_of(scratch_path(package_path("game", WALL, TEXSIM_LOW))),
                 CUTS_ARE_REFUSED);
}

/* Real packages. */

static const prop real_props[] = {
    {"aet230_999", 0, 1}, {"aet230_177", 4, 2}, {"aet230_896", 300, 3}};

static const char *real_path(const char *package, texsim_level form)
{
    return shared_path(package_path("real/elden-ring", package, form));
}

/* Gives each texture a new top mip, of four copies of its old one. */
static void put_enlarged(const char *mod, const char *package, texsim_level form)
{
    byte_span content = content_of(real_path(package, form));
    tpf_package real;
    tpf_source textures[4];
    buffer pixels[4] = {0}, name = {0};
    assert_ok(tpf_open(content, &real, &error), &error);
    assert_true(real.count <= COUNT_OF(textures));
    for (uint32_t i = 0; i < real.count; i++) {
        tpf_entry entry = entry_of(content, i);
        texture_info t = entry.texture;
        for (int copy = 0; copy < 4; copy++)
            buffer_append(&pixels[i], t.pixels.data, texture_mip_size(&t, 0));
        buffer_append(&pixels[i], t.pixels.data, t.pixels.size);
        t.width *= 2;
        t.height *= 2;
        t.mips++;
        t.pixels = buffer_span(&pixels[i]);
        assert_ok(tpf_append_name(&entry, &name, &error), &error);
        textures[i] = (tpf_source){test_text("%.*s", (int)name.size, (const char *)name.data), t};
        buffer_free(&name);
    }
    put_sources(package_path(mod, package, form), textures, real.count);
    for (uint32_t i = 0; i < real.count; i++)
        buffer_free(&pixels[i]);
}

TEST(a_pack_of_enlarged_real_packages_fails_a_budget_and_passes_it_after_the_fit)
{
    for (size_t i = 0; i < COUNT_OF(real_props); i++) {
        for (texsim_level form = TEXSIM_FULL; form <= TEXSIM_LOW; form++) {
            const char *package = real_props[i].package;
            scratch_write(package_path("real", package, form),
                          read_bytes(real_path(package, form)));
            put_enlarged("pack", package, form);
        }
    }
    put_install("real", real_props, COUNT_OF(real_props));
    trial t = {.game = "real", .mod = "pack"};
    t.budget = check(t).vanilla_peak_bytes * 3 / 2;
    assert_true(check(t).places_over_budget > 0);
    t.out = "pack-lite";
    assert_true(fit(t).files > 0);
    assert_int_equal(check(t).places_over_budget, 0);
    assert_string_equal(findings, "");
    for (size_t i = 0; i < COUNT_OF(real_props); i++) {
        for (texsim_level form = TEXSIM_FULL; form <= TEXSIM_LOW; form++) {
            const char *cut = package_path(t.out, real_props[i].package, form);
            assert_true(!exists(cut) ||
                        keeps_mips_of(cut, package_path(t.mod, real_props[i].package, form)));
        }
    }
}

/* Only the pixels differ, since the game's twins were encoded by themselves. */
TEST(a_cut_of_a_real_package_has_the_bytes_of_its_real_twin)
{
    static const char *const packages[] = {"aet230_090", "aet230_177"};
    for (size_t p = 0; p < COUNT_OF(packages); p++) {
        byte_span full = content_of(real_path(packages[p], TEXSIM_FULL));
        byte_span twin = content_of(real_path(packages[p], TEXSIM_LOW));
        tpf_package real;
        uint8_t drops[4];
        assert_ok(tpf_open(twin, &real, &error), &error);
        assert_true(real.count <= COUNT_OF(drops));
        for (uint32_t i = 0; i < real.count; i++)
            drops[i] = (uint8_t)(entry_of(full, i).texture.mips - entry_of(twin, i).texture.mips);
        buffer cut = {0};
        assert_ok(tpf_write_cut(full, (tpf_cut){drops, real.count, true}, &cut, &error), &error);
        assert_int_equal(cut.size, twin.size);
        for (uint32_t i = 0; i < real.count; i++) {
            byte_span pixels = entry_of(twin, i).texture.pixels;
            memcpy(cut.data + (pixels.data - twin.data), pixels.data, pixels.size);
        }
        assert_same_bytes(buffer_span(&cut), twin);
        buffer_free(&cut);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_what_is_seen_least_and_only_where_memory_is_over),
        cmocka_unit_test(a_step_that_a_later_one_makes_needless_is_undone),
        cmocka_unit_test(stops_at_the_unmodded_size_unless_asked),
        cmocka_unit_test(with_no_budget_it_only_makes_twins),
        cmocka_unit_test(any_mod_comes_out_as_a_check_finds_it),
        cmocka_unit_test(refuses_a_folder_that_is_not_its_own),
        cmocka_unit_test(replaces_its_own_work_whole_and_only_while_it_is_untouched),
        cmocka_unit_test(no_link_leads_it_into_an_input),
        cmocka_unit_test(refuses_misuse_and_reports_each_allocation_that_fails),
        cmocka_unit_test(
            a_pack_of_enlarged_real_packages_fails_a_budget_and_passes_it_after_the_fit),
        cmocka_unit_test(a_cut_of_a_real_package_has_the_bytes_of_its_real_twin),
    };
    return cmocka_run_group_tests(tests, write_game, NULL);
}
