/* Joining a page's parts. */
#include "report/page.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define MOST_NAME_BYTES 160

static const unsigned char report_css[] = {
#include "embedded/report.css.inc"
    0};
static const unsigned char format_js[] = {
#include "embedded/format.js.inc"
    0};
static const unsigned char dom_js[] = {
#include "embedded/dom.js.inc"
    0};
static const unsigned char table_js[] = {
#include "embedded/table.js.inc"
    0};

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

static void append_file(buffer *out, const unsigned char *text)
{
    buffer_text(out, (const char *)text);
}

void page_assemble(const page_source *source, buffer *out)
{
    const char *rest = copy_until(out, (const char *)source->html, "/* style */");
    append_file(out, report_css);
    if (source->style)
        append_file(out, source->style);
    for (size_t i = 0; i < source->data_count; i++) {
        const buffer *json = source->data[i].json;
        rest = copy_until(out, rest, source->data[i].placeholder);
        buffer_append(out, json->data, json->size);
        out->failed |= json->failed;
    }
    rest = copy_until(out, rest, "/* scripts */");
    append_file(out, format_js);
    append_file(out, dom_js);
    append_file(out, table_js);
    for (size_t i = 0; i < source->script_count; i++)
        append_file(out, source->scripts[i]);
    buffer_text(out, rest);
}
