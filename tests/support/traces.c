/* Traces from text and back. */
#include "support/traces.h"

#include "support/damage.h"
#include "support/files.h"
#include "support/test.h"

#include <string.h>

FUZZ_TARGET(camera);

const char *trace_rows_text(const texsim_trace *trace)
{
    texsim_error error;
    const char *path = scratch_path("rows.csv");
    assert_ok(texsim_trace_save(trace, path, &error), &error);
    const char *text = read_text(path);
    return text + strcspn(text, "\n") + 1;
}

const char *imported_rows(const char *name, const char *text, texsim_trace_import options,
                          const texsim_monitor *monitor)
{
    texsim_error error;
    char described[TEXSIM_ERROR_TEXT_SIZE];
    texsim_trace *trace =
        texsim_import_trace(scratch_write_text(name, text), &options, NULL, monitor, &error);
    const char *result =
        trace ? trace_rows_text(trace) : test_text("%s", texsim_error_describe(&error, described));
    texsim_trace_free(trace);
    return result;
}

void sweep_camera_file(char choice, const void *data, size_t size)
{
    buffer sample = {0};
    buffer_u8(&sample, (uint8_t)choice);
    buffer_append(&sample, data, size);
    sweep_damage(camera, buffer_span(&sample), CUTS_MAY_PASS);
    buffer_free(&sample);
}
