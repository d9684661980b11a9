/* The trace table, for readers that have its bytes or share its event column. */
#ifndef TRACE_TRACE_TABLE_H
#define TRACE_TRACE_TABLE_H

#include "base/bytes.h"
#include "texsim/trace.h"

/* These add the table's rows to an empty trace, and give no warning about the camera. */
bool trace_table_read(const char *path, texsim_trace *trace, const texsim_monitor *monitor,
                      texsim_error *error);
bool trace_table_parse(byte_span text, const char *name, texsim_trace *trace, texsim_error *error);

#endif
