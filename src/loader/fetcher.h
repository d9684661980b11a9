/* The real loads of a scene's forms: what runs, what is kept, what failed and what it all took. */
#ifndef LOADER_FETCHER_H
#define LOADER_FETCHER_H

#include "loader/fetch_job.h"

/* Of the jobs running at once, stored and decoded together. */
#define LIMIT_BYTES_IN_FLIGHT (UINT64_C(1) << 30)

typedef struct fetcher fetcher;

typedef enum fetch_mode {
    FETCH_ONCE, /* each distinct file, the first time that it is requested */
    FETCH_ALL,  /* every request */
    FETCH_KEEP  /* every request, which completes, and whose bytes are kept until released */
} fetch_mode;

/* For each form, the first form with the same range of the same file (its source), so that a file
 * is decoded and reported once. TEXSIM_NONE for a form without a file. The caller frees it. */
form_id *fetcher_find_sources(const texsim_scene *scene, texsim_error *error);

/* The scene and the monitor must outlive the fetcher. `threads` of 0 means one for each core. */
fetcher *fetcher_create(const texsim_scene *scene, fetch_mode mode, uint32_t threads,
                        const texsim_monitor *monitor, texsim_error *error);
void fetcher_free(fetcher *f);

/* The form must have a file. */
void fetcher_request(fetcher *f, form_id form, double urgency);

/* These two also warn of the files that have failed, and fail if a job ran out of memory. */
bool fetcher_dispatch(fetcher *f, texsim_error *error);
bool fetcher_drain(fetcher *f, const char *task, texsim_error *error);

/* For FETCH_KEEP, as their namesakes in loader.h, but with times by wall_seconds. A load that fails
 * completes too, and keeps nothing. */
void fetcher_set_urgency(fetcher *f, form_id form, double urgency);
void fetcher_cancel(fetcher *f, form_id form);
void fetcher_release(fetcher *f, form_id form);
bool fetcher_take_completion(fetcher *f, load_progress *completion);
load_progress fetcher_progress(fetcher *f, form_id form);
uint32_t fetcher_loads_ahead(fetcher *f, form_id form);

/* The rest is for a fetcher that is drained. */

/* NULL unless the form has been decoded. */
const fetch_facts *fetcher_facts(const fetcher *f, form_id form);
/* Since they were last taken. */
fetch_totals fetcher_take_totals(fetcher *f);
/* Fills in what concerns the real loads, and warns of wrong sizes, of odd files and of the
 * failures that were not named. */
void fetcher_finish(fetcher *f, texsim_measured *measured);

#endif
