/* A cold read first asks the system to forget the file, which needs no privilege. */
#include "commands/calibrate/drive_probe.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/monitor.h"
#include "loader/wall.h"
#include "scene/form_reader.h"

#include <assert.h>
#include <fcntl.h>
#include <stdlib.h>
#include <uv.h>

#define PAGE_BYTES (4 * KIB)
/* Where files are tiny, latency is nearly all of a read and noise could leave less than nothing. */
#define LEAST_TRANSFER_SHARE 0.1

#ifdef POSIX_FADV_DONTNEED

bool drive_probe_check_cold(texsim_error *error)
{
    (void)error;
    return true;
}

static void forget(const form_file *file)
{
    /* Pages that have yet to be written would stay. */
    uv_fs_t request;
    uv_fs_fdatasync(NULL, &request, file->input.handle, NULL);
    uv_fs_req_cleanup(&request);
    posix_fadvise(file->input.handle, 0, 0, POSIX_FADV_DONTNEED);
}

#else

bool drive_probe_check_cold(texsim_error *error)
{
    return FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                "this system cannot empty its cache of one file; calibrate without --cold");
}

static void forget(const form_file *file)
{
    (void)file;
}

#endif

typedef struct timed_reads {
    buffer path, data;
    ARRAY(double) seconds;
    uint64_t bytes;
} timed_reads;

static bool time_read(const drive_probe *probe, const texsim_form *form, size_t most,
                      timed_reads *reads, texsim_error *error)
{
    form_file file;
    if (!form_file_open(&file, probe->scene->root, form, &reads->path, error))
        return false;
    if (probe->cold)
        forget(&file);
    form_file_close(&file);
    size_t size = MIN(file.size, most);
    if (!buffer_resize(&reads->data, size, error))
        return false;

    double start = wall_seconds();
    if (!form_file_open(&file, probe->scene->root, form, &reads->path, error))
        return false;
    bool ok = form_file_read(&file, 0, reads->data.data, size, error);
    double seconds = wall_seconds() - start;
    form_file_close(&file);
    reads->bytes += ok ? size : 0;
    return ok && ARRAY_PUSH(&reads->seconds, seconds, error);
}

/* The caller frees `reads->seconds.items`, whatever the outcome. */
static bool time_reads(const drive_probe *probe, size_t most, timed_reads *reads,
                       texsim_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < probe->count; i++) {
        const texsim_form *form = form_id_form(probe->scene, probe->forms[i]);
        ok = monitor_progress(probe->monitor, "timing reads", i, probe->count, error) &&
             (time_read(probe, form, most, reads, error) || error->code != TEXSIM_ERROR_MEMORY);
    }
    buffer_free(&reads->path);
    buffer_free(&reads->data);
    return ok && (reads->seconds.count > 0 ||
                  FAIL(error, TEXSIM_ERROR_IO, "the scene's files can no longer be read"));
}

static int compare_seconds(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double median_seconds(double *seconds, size_t count)
{
    assert(count > 0);
    array_sort(seconds, count, sizeof *seconds, compare_seconds);
    return seconds[count / 2];
}

bool drive_probe_latency(const drive_probe *probe, double *latency, texsim_error *error)
{
    timed_reads reads = {0};
    bool ok = time_reads(probe, PAGE_BYTES, &reads, error);
    if (ok)
        *latency = median_seconds(reads.seconds.items, reads.seconds.count);
    free(reads.seconds.items);
    return ok;
}

double drive_transfer_rate(uint64_t reads, uint64_t bytes, double seconds, double latency)
{
    return (double)bytes / fmax(seconds - (double)reads * latency, seconds * LEAST_TRANSFER_SHARE);
}

bool drive_probe_rate(const drive_probe *probe, double latency, double *rate, texsim_error *error)
{
    timed_reads reads = {0};
    bool ok = time_reads(probe, SIZE_MAX, &reads, error);
    double seconds = 0;
    for (size_t i = 0; i < reads.seconds.count; i++)
        seconds += reads.seconds.items[i];
    if (ok)
        *rate = drive_transfer_rate(reads.seconds.count, reads.bytes, seconds, latency);
    free(reads.seconds.items);
    return ok;
}
