/* The records that come by the million, gathered into batches that another thread writes down.
 *
 * Batches are written one at a time and in order, so the files do not depend on the threads. */
#ifndef REPORT_BACKLOG_H
#define REPORT_BACKLOG_H

#include "io/parallel.h"
#include "report/writers.h"

typedef struct backlog_batch {
    ARRAY(texsim_switch_record) switches;
    ARRAY(texsim_load_record) loads;
    ARRAY(look_step) looks, forms;
} backlog_batch;

/* Starts with the first three members set, and the rest zeroed. Between backlog_flush and the next
 * record, and only then, the caller may use the logs and the tables of switches and loads. */
typedef struct backlog {
    csv_files *tables;
    look_log *looks, *forms;
    backlog_batch filling, writing;
    background *writer; /* NULL while nothing is being written */
} backlog;

/* A failure to write shows at a later call. */
bool backlog_add_switch(backlog *b, const texsim_switch_record *record, texsim_error *error);
bool backlog_add_load(backlog *b, const texsim_load_record *record, texsim_error *error);
bool backlog_add_look(backlog *b, look_step step, texsim_error *error);
bool backlog_add_form(backlog *b, look_step step, texsim_error *error);

/* Returns once every record is written down. */
bool backlog_flush(backlog *b, texsim_error *error);
void backlog_free(backlog *b);

#endif
