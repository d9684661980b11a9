/* An HTML page that needs no other file: a template, the shared style and scripts, and data. */
#ifndef REPORT_PAGE_H
#define REPORT_PAGE_H

#include "io/json.h"

/* What takes the place of some text in a template. */
typedef struct page_data {
    const char *placeholder;
    const buffer *json; /* from json_take_compact, so that no name in it can be markup */
} page_data;

/* The template has, in this order: a comment of the word "style", each placeholder, and a comment
 * of the word "scripts". page/report.html is one. */
typedef struct page_source {
    const unsigned char *html;
    const unsigned char *style; /* follows report.css; may be NULL */
    const page_data *data;
    size_t data_count;
    const unsigned char *const *scripts; /* follow format.js, dom.js and table.js */
    size_t script_count;
} page_source;

/* Appends the page. A failed allocation, here or in the data, marks the buffer. */
void page_assemble(const page_source *source, buffer *out);

/* A user's name, cut short if it is very long, so that names cannot swell the page. */
json_t *page_name(const char *name);
/* To the centimetre. */
json_t *page_metres(double metres);

#endif
