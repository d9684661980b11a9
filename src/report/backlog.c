/* Two batches that take turns. */
#include "report/backlog.h"

#include <stdlib.h>

/* Of one kind. A batch is then worth a thread, and still fits in its cache. */
#define BATCH_RECORDS 8192

static bool write_batch(void *context, texsim_error *error)
{
    backlog *b = context;
    backlog_batch *batch = &b->writing;
    bool ok =
        csv_files_add_switches(b->tables, batch->switches.items, batch->switches.count, error);
    for (size_t i = 0; ok && i < batch->loads.count; i++)
        ok = csv_files_add_load(b->tables, &batch->loads.items[i], error);
    ok = ok && look_log_add_steps(b->looks, batch->looks.items, batch->looks.count, error);
    ok = ok && look_log_add_steps(b->forms, batch->forms.items, batch->forms.count, error);
    batch->switches.count = batch->loads.count = batch->looks.count = batch->forms.count = 0;
    return ok;
}

static bool wait_and_swap(backlog *b, texsim_error *error)
{
    bool ok = background_finish(b->writer, error);
    backlog_batch written = b->writing;
    b->writer = NULL;
    b->writing = b->filling;
    b->filling = written;
    return ok;
}

static bool hand_over(backlog *b, texsim_error *error)
{
    if (wait_and_swap(b, error))
        b->writer = background_start(write_batch, b, error);
    return b->writer != NULL;
}

bool backlog_add_switch(backlog *b, const texsim_switch_record *record, texsim_error *error)
{
    return ARRAY_PUSH(&b->filling.switches, *record, error) &&
           (b->filling.switches.count < BATCH_RECORDS || hand_over(b, error));
}

bool backlog_add_load(backlog *b, const texsim_load_record *record, texsim_error *error)
{
    return ARRAY_PUSH(&b->filling.loads, *record, error) &&
           (b->filling.loads.count < BATCH_RECORDS || hand_over(b, error));
}

bool backlog_add_look(backlog *b, look_step step, texsim_error *error)
{
    return ARRAY_PUSH(&b->filling.looks, step, error) &&
           (b->filling.looks.count < BATCH_RECORDS || hand_over(b, error));
}

bool backlog_add_form(backlog *b, look_step step, texsim_error *error)
{
    return ARRAY_PUSH(&b->filling.forms, step, error) &&
           (b->filling.forms.count < BATCH_RECORDS || hand_over(b, error));
}

bool backlog_flush(backlog *b, texsim_error *error)
{
    return wait_and_swap(b, error) && write_batch(b, error);
}

static void free_batch(backlog_batch *batch)
{
    free(batch->switches.items);
    free(batch->loads.items);
    free(batch->looks.items);
    free(batch->forms.items);
}

void backlog_free(backlog *b)
{
    texsim_error ignored;
    background_finish(b->writer, &ignored);
    free_batch(&b->filling);
    free_batch(&b->writing);
}
