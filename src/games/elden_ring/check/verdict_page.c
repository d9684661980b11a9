/* check.html: the files of page/, with the verdict and each region's heat map as data. */
#include "games/elden_ring/check/verdict.h"

#include "base/limits.h"
#include "base/sort.h"
#include "report/page.h"

#include <stdlib.h>

/* With these the page stays under 20 MB. findings.csv has every finding. */
#define MOST_FINDINGS_OF_KIND 1000
#define MOST_COLUMNS 400000

static const unsigned char check_html[] = {
#include "embedded/check.html.inc"
    0};
static const unsigned char check_css[] = {
#include "embedded/check.css.inc"
    0};
static const unsigned char check_heat_js[] = {
#include "embedded/check_heat.js.inc"
    0};
static const unsigned char check_js[] = {
#include "embedded/check.js.inc"
    0};

/* A square of the map from above, and the place over it that takes most. */
typedef struct column {
    int64_t x, z;
    uint64_t bytes;
    uint32_t place;
} column;

static int compare_columns(const void *left, const void *right)
{
    const column *a = left, *b = right;
    if (a->x != b->x || a->z != b->z)
        return a->x != b->x ? ORDER(a->x, b->x) : ORDER(a->z, b->z);
    return a->bytes != b->bytes ? ORDER(b->bytes, a->bytes) : ORDER(a->place, b->place);
}

/* Rounded up, so that a place over the budget never looks under it by a whole unit. */
static unsigned long long in_kibibytes(uint64_t bytes)
{
    return (bytes + KIB - 1) / KIB;
}

/* Four numbers for each square of `side` metres: its x and z, and the KiB with and without mods. */
static void write_columns(buffer *out, const checked_game *game, const region *r, double side)
{
    const survey *s = r->modded.survey;
    texsim_error error;
    column *columns = array_new(s->places.count, sizeof *columns, &error);
    if (!columns) {
        out->failed = true;
        return;
    }
    for (uint32_t place = 0; place < s->places.count; place++) {
        texsim_vec3 at = places_position(&s->places, place);
        columns[place] = (column){(int64_t)floor(at.x / side), (int64_t)floor(at.z / side),
                                  s->bytes[place], place};
    }
    array_sort(columns, s->places.count, sizeof *columns, compare_columns);
    for (const column *c = columns; c < columns + s->places.count; c++)
        if (c == columns || c->x != c[-1].x || c->z != c[-1].z)
            buffer_printf(out, "%s%lld,%lld,%llu,%llu", c == columns ? "" : ",", (long long)c->x,
                          (long long)c->z, in_kibibytes(c->bytes),
                          in_kibibytes(region_vanilla_bytes(game, r, c->place)));
    free(columns);
}

static void write_heat(buffer *out, const check_verdict *v)
{
    unsigned joined = 1; /* places along a square's side */
    while (v->totals.places / joined / joined > MOST_COLUMNS)
        joined *= 2;
    unsigned side = (unsigned)SURVEY_DEFAULT_CELL * joined;
    buffer_printf(out, "{\"side\":%u,\"maps\":[", side);
    for (size_t i = 0; i < v->game->region_count; i++) {
        json_t *spots = json_array();
        for (size_t s = 0; s < v->regions[i].spot_count; s++)
            spots = json_appended(spots, check_spot_json(v, &v->regions[i].spots[s]));
        buffer_printf(out, "%s{\"spots\":", i ? "," : "");
        json_take_compact(spots, out);
        buffer_text(out, ",\"columns\":[");
        write_columns(out, v->game, &v->game->regions[i], side);
        buffer_text(out, "]}");
    }
    buffer_text(out, "]}");
}

static json_t *sentence_json(const check_verdict *v, void (*write)(buffer *, const check_verdict *))
{
    buffer out = {0};
    texsim_error error;
    write(&out, v);
    char *text = buffer_take_text(&out, &error);
    json_t *sentence = text ? json_user_text(text) : NULL;
    free(text);
    return sentence;
}

/* By kind, with each file's path inside its mod. */
static json_t *groups_json(const checked_game *game)
{
    const finding *all = game->findings.items;
    json_t *groups = json_array();
    for (size_t first = 0, end = 0; first < game->findings.count; first = end) {
        json_t *rows = json_array();
        for (; end < game->findings.count && all[end].kind == all[first].kind; end++)
            if (end - first < MOST_FINDINGS_OF_KIND)
                rows = json_appended(
                    rows,
                    json_pack("[oooo]", page_name(checked_game_mod_name(game, all[end].file.layer)),
                              page_name(all[end].file.relative), json_user_text(all[end].detail),
                              json_user_text(all[end].fix)));
        groups = json_appended(groups, json_pack("{ss sb so so}", "kind",
                                                 finding_kind_name(all[first].kind), "isError",
                                                 finding_is_error(&all[first]), "count",
                                                 json_count(end - first), "rows", rows));
    }
    return groups;
}

static json_t *verdict_json(const check_verdict *v)
{
    json_t *names = json_array();
    for (uint32_t layer = 1; layer <= checked_game_mod_count(v->game); layer++)
        names = json_appended(names, page_name(checked_game_mod_name(v->game, layer)));
    json_t *words = json_pack(
        "{ss ss so so so so so so so ss}", "game", "Elden Ring", "title", check_outcome_title(v),
        "outcome", sentence_json(v, check_write_outcome), "errors",
        sentence_json(v, check_write_errors), "leftOut", sentence_json(v, check_write_left_out),
        "budget", sentence_json(v, check_write_budget), "scope",
        sentence_json(v, check_write_scope), "covers", sentence_json(v, check_write_covers), "next",
        sentence_json(v, check_write_next_step), "otherChanges", OTHER_CHANGES);
    json_t *root = json_with(json_with(check_json(v, NULL), "words", words), "modNames", names);
    root = json_with(root, "riseIsElsewhere", json_boolean(v->rise_is_elsewhere));
    root = json_with(root, "version", json_string(texsim_version()));
    return json_with(root, "findings", groups_json(v->game));
}

void check_write_page(buffer *out, const check_verdict *v)
{
    static const unsigned char *const scripts[] = {check_heat_js, check_js};
    buffer verdict = {0}, heat = {0};
    json_take_compact(verdict_json(v), &verdict);
    write_heat(&heat, v);
    const page_data data[] = {{"\"check data\"", &verdict}, {"\"heat data\"", &heat}};
    page_assemble(
        &(page_source){check_html, check_css, data, COUNT_OF(data), scripts, COUNT_OF(scripts)},
        out);
    buffer_free(&verdict);
    buffer_free(&heat);
}
