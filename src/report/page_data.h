/* The JSON that report.html holds, which page/model.js reads. */
#ifndef REPORT_PAGE_DATA_H
#define REPORT_PAGE_DATA_H

#include "io/json.h"
#include "report/results.h"

/* Each appends one JSON value to `out`. A failed allocation marks the buffer. */

/* The summary, the settings, the charts and the tables. */
void page_append_replay(const results *r, buffer *out);
/* As many instances as fit before `out` has `size_limit` bytes. */
void page_append_map(const results *r, size_t size_limit, buffer *out);

/* A user's name, cut short if it is very long, so that names cannot swell the page. */
json_t *page_name(const char *name);
/* To the centimetre. */
json_t *page_metres(double metres);

#endif
