/* report.html: the files of page/ and a replay's data, as one file that needs no other. */
#include "base/limits.h"
#include "report/writers.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* The map stops taking instances here, which leaves the whole page well under 20 MB. */
#define DATA_SIZE_LIMIT (15 * MIB)
#define MOST_NAME_BYTES 160

static const unsigned char report_html[] = {
#include "embedded/report.html.inc"
    0};
static const unsigned char report_css[] = {
#include "embedded/report.css.inc"
    0};
static const unsigned char format_js[] = {
#include "embedded/format.js.inc"
    0};
static const unsigned char dom_js[] = {
#include "embedded/dom.js.inc"
    0};
static const unsigned char model_js[] = {
#include "embedded/model.js.inc"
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
    format_js,    dom_js, model_js,   verdict_js, timelines_js,
    map_paint_js, map_js, details_js, tables_js,  main_js,
};

json_t *page_name(const char *name)
{
    if (strlen(name) <= MOST_NAME_BYTES)
        return json_user_text(name);
    int length = MOST_NAME_BYTES;
    while (length && ((uint8_t)name[length] & 0xC0) == 0x80) /* inside a UTF-8 sequence */
        length--;
    char start[MOST_NAME_BYTES + sizeof "..."];
    (void)snprintf(start, sizeof start, "%.*s...", length, name);
    return json_user_text(start);
}

json_t *page_metres(double metres)
{
    return json_quantity(round(metres * 100) / 100);
}

/* Copies the template up to a placeholder, and returns what follows that. */
static const char *copy_until(buffer *out, const char *template, const char *placeholder)
{
    const char *found = strstr(template, placeholder);
    assert(found);
    buffer_append(out, template, (size_t)(found - template));
    return found + strlen(placeholder);
}

bool page_write(const results *r, output_set *set, const char *name, texsim_error *error)
{
    buffer page = {0};
    const char *rest = copy_until(&page, (const char *)report_html, "/* style */");
    buffer_text(&page, (const char *)report_css);
    rest = copy_until(&page, rest, "\"replay data\"");
    page_append_replay(r, &page);
    rest = copy_until(&page, rest, "\"map data\"");
    page_append_map(r, DATA_SIZE_LIMIT, &page);
    rest = copy_until(&page, rest, "/* scripts */");
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        buffer_text(&page, (const char *)scripts[i]);
    buffer_text(&page, rest);

    bool ok = buffer_check(&page, error) && output_set_put(set, name, buffer_span(&page), error);
    buffer_free(&page);
    return ok;
}
