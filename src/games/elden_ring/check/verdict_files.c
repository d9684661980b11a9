/* The files that a check writes. */
#include "games/elden_ring/check/verdict.h"

#include "base/error.h"
#include "commands/survey/heat_map.h"
#include "table/csv.h"

#include <stdio.h>
#include <stdlib.h>

#define PICTURE_NAME "worst-map.png"

static void write_findings(buffer *out, const check_verdict *v)
{
    csv_header(out, "severity,kind,file,detail,fix,mod");
    for (size_t i = 0; i < v->game->findings.count; i++) {
        const finding *found = &v->game->findings.items[i];
        csv_text(out, finding_is_error(found) ? "error" : "warning");
        csv_text(out, finding_kind_name(found->kind));
        csv_text(out, found->file.path);
        csv_text(out, found->detail);
        csv_text(out, found->fix);
        csv_text(out, install_layer_path(v->game->modded.game, found->file.layer));
        csv_end_row(out);
    }
}

static void write_maps(buffer *out, const check_verdict *v)
{
    csv_header(out, "map,places,places_over_budget,peak_bytes,vanilla_peak_bytes,peak_bound_bytes,"
                    "at_least,x,y,z,near");
    for (size_t i = 0; i < v->game->region_count; i++) {
        const region *r = &v->game->regions[i];
        const region_verdict *judged = &v->regions[i];
        texsim_vec3 peak =
            judged->spot_count ? judged->spots[0].position : (texsim_vec3){NAN, NAN, NAN};
        bool is_at_least = v->totals.incomplete.ignored_mod_files ||
                           texsim_incomplete_lowers_memory(&r->modded.import.incomplete);
        csv_text(out, r->name.text);
        csv_count(out, r->modded.survey->places.count);
        csv_count(out, judged->places_over_budget);
        csv_count(out, r->modded.survey->peak_bytes);
        csv_count(out, r->vanilla_peak_bytes);
        csv_count(out, r->modded.survey->peak_bound_bytes);
        csv_text(out, is_at_least ? "yes" : "no");
        csv_number(out, peak.x);
        csv_number(out, peak.y);
        csv_number(out, peak.z);
        csv_text(out, judged->spots[0].grace);
        csv_end_row(out);
    }
}

static bool put_written(output_set *set, const char *name, const check_verdict *v,
                        void (*write)(buffer *, const check_verdict *), texsim_error *error)
{
    buffer out = {0};
    write(&out, v);
    bool ok = buffer_check(&out, error) && output_set_put(set, name, buffer_span(&out), error);
    buffer_free(&out);
    return ok;
}

/* For a mod's description or a forum, where a page cannot go. */
static bool put_picture(output_set *set, const check_verdict *v, texsim_error *error)
{
    if (v->worst_count == 0)
        return output_set_drop(set, PICTURE_NAME, error);
    const region *r = v->worst[0]->region;
    const region_verdict *judged = &v->regions[r - v->game->regions];
    uint32_t marks[MOST_SPOTS];
    const char *names[MOST_SPOTS];
    for (size_t i = 0; i < judged->spot_count; i++) {
        marks[i] = judged->spots[i].place;
        names[i] = judged->spots[i].grace;
    }
    char title[96];
    (void)snprintf(title, sizeof title, "Memory for map textures in %s%s", r->name.text,
                   v->is_at_least ? " (at least)" : "");
    heat_map map = {.survey = r->modded.survey,
                    .title = title,
                    .budget = v->game->budget,
                    .marks = marks,
                    .mark_count = judged->spot_count,
                    .mark_names = names};
    buffer png = {0};
    bool ok = heat_map_png(&map, &png, error) &&
              output_set_put(set, PICTURE_NAME, buffer_span(&png), error);
    buffer_free(&png);
    return ok;
}

bool texsim_check_save(const texsim_check *result, const char *directory, const char *command,
                       texsim_error *error)
{
    const check_verdict *v = check_verdict_of(result, error);
    if (!v)
        return false;
    if (!directory)
        return FAIL(error, TEXSIM_ERROR_USAGE, "a check needs a folder to write to");
    char *json = texsim_check_json(result, command, error);
    output_set *set = json ? output_set_create(directory, error) : NULL;
    bool ok = set && put_written(set, "findings.csv", v, write_findings, error) &&
              put_written(set, "maps.csv", v, write_maps, error) &&
              missing_put(&v->game->whole.missing, set, error) && put_picture(set, v, error) &&
              put_written(set, "check.html", v, check_write_page, error) &&
              output_set_put(set, "check.json", span_of_text(json), error) &&
              output_set_commit(set, error);
    output_set_free(set);
    free(json);
    return ok;
}
