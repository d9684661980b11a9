/* report.html: the files of page/ and a replay's data. */
#include "base/limits.h"
#include "report/writers.h"

/* The map stops taking instances here, which leaves the whole page well under 20 MB. */
#define DATA_SIZE_LIMIT (15 * MIB)

static const unsigned char report_html[] = {
#include "embedded/report.html.inc"
    0};
static const unsigned char model_js[] = {
#include "embedded/model.js.inc"
    0};
static const unsigned char cause_js[] = {
#include "embedded/cause.js.inc"
    0};
static const unsigned char command_js[] = {
#include "embedded/command.js.inc"
    0};
static const unsigned char verdict_js[] = {
#include "embedded/verdict.js.inc"
    0};
static const unsigned char timelines_js[] = {
#include "embedded/timelines.js.inc"
    0};
static const unsigned char map_paint_js[] = {
#include "embedded/map_paint.js.inc"
    0};
static const unsigned char map_js[] = {
#include "embedded/map.js.inc"
    0};
static const unsigned char search_js[] = {
#include "embedded/search.js.inc"
    0};
static const unsigned char details_js[] = {
#include "embedded/details.js.inc"
    0};
static const unsigned char tables_js[] = {
#include "embedded/tables.js.inc"
    0};
static const unsigned char main_js[] = {
#include "embedded/main.js.inc"
    0};

/* Each uses only those before it. */
static const unsigned char *const scripts[] = {
    model_js, cause_js,  command_js, verdict_js, timelines_js, map_paint_js,
    map_js,   search_js, details_js, tables_js,  main_js,
};

bool report_html_make(const results *r, buffer *file, texsim_error *error)
{
    buffer replay = {0}, map = {0};
    page_append_replay(r, &replay);
    page_append_map(r, DATA_SIZE_LIMIT - MIN(DATA_SIZE_LIMIT, replay.size), &map);
    const page_data data[] = {{"\"replay data\"", &replay}, {"\"map data\"", &map}};
    page_assemble(
        &(page_source){report_html, NULL, data, COUNT_OF(data), scripts, COUNT_OF(scripts)}, file);
    buffer_free(&replay);
    buffer_free(&map);
    return buffer_check(file, error);
}
