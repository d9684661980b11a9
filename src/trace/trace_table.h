/* The trace table, for a reader that goes on to change or review it. */
#ifndef TRACE_TRACE_TABLE_H
#define TRACE_TRACE_TABLE_H

#include "table/table.h"
#include "texsim/trace.h"

/* Adds the table's rows to an empty trace, and gives no warning about the camera. */
bool trace_table_read(const table_source *source, texsim_trace *trace, texsim_error *error);

#endif
