/* A large file is read, and if it is Kraken decoded, in pieces that idle workers can take. */
#include "loader/fetch_job.h"

#include "base/cpu.h"
#include "base/error.h"
#include "base/limits.h"
#include "loader/wall.h"
#include "scene/form_reader.h"

#include <stdlib.h>
#include <string.h>

/* Below this, waking another thread costs about what it saves. */
#define SHARED_FROM_BYTES (4 * MIB)
#define READ_PIECE_BYTES (1 * MIB)
#define DECODE_PIECE_BYTES (512 * KIB)
/* A worker gives back a buffer that an exceptional file has grown past this. */
#define KEPT_BUFFER_BYTES (256 * MIB)
/* For what a form decodes to beyond its resident bytes. */
#define HEADER_ROOM (4 * KIB)

typedef struct fetch_piece {
    packed_stream stream;
    uint8_t *out;
} fetch_piece;

typedef struct open_job {
    const fetch_job *job;
    fetch_worker *own;
    form_file file;
    uint8_t *stored; /* where the file is read to, in the worker's buffer */
} open_job;

void fetch_totals_add(fetch_totals *sum, fetch_totals part)
{
    sum->loads += part.loads;
    sum->read_bytes += part.read_bytes;
    sum->decoded_bytes += part.decoded_bytes;
    sum->read_seconds += part.read_seconds;
    sum->decode_seconds += part.decode_seconds;
    sum->copy_seconds += part.copy_seconds;
}

void fetch_worker_free(fetch_worker *w)
{
    buffer_free(&w->path);
    buffer_free(&w->stored);
    buffer_free(&w->decoded);
    decompressor_free(&w->decompressor);
    free(w->pieces.items);
}

static bool read_range(open_job *o, size_t at, size_t size, uint32_t worker, texsim_error *error)
{
    double start = wall_seconds();
    bool ok = form_file_read(&o->file, at, o->stored + at, size, error);
    o->job->workers[worker].totals.read_seconds += wall_seconds() - start;
    return ok;
}

static bool read_piece(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    open_job *o = context;
    size_t at = index * READ_PIECE_BYTES;
    return read_range(o, at, MIN(o->file.size - at, READ_PIECE_BYTES), worker, error);
}

/* The system's copy from its cache is fastest when source and target lie alike in their cache
 * lines, and a large block from malloc starts 16 bytes into one. */
static bool read_stored(open_job *o, texsim_error *error)
{
    size_t size = o->file.size;
    buffer *room = &o->own->stored;
    if (!buffer_resize(room, size + CPU_CACHE_LINE, error))
        return false;
    o->stored = room->data + (o->file.offset - (uintptr_t)room->data) % CPU_CACHE_LINE;
    if (size < SHARED_FROM_BYTES)
        return read_range(o, 0, size, o->job->worker, error);
    return pool_share(o->job->pool, o->job->worker, (size - 1) / READ_PIECE_BYTES + 1, read_piece,
                      o, error);
}

static bool decode_piece(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    const open_job *o = context;
    const fetch_piece *piece = &o->own->pieces.items[index];
    fetch_worker *helper = &o->job->workers[worker];
    double start = wall_seconds();
    bool ok = decompress(&helper->decompressor, &piece->stream, piece->out, error);
    helper->totals.decode_seconds += wall_seconds() - start;
    return ok;
}

static bool decode_shared(open_job *o, packed_stream rest, texsim_error *error)
{
    fetch_worker *w = o->own;
    if (!buffer_resize(&w->decoded, (size_t)rest.size, error))
        return false;
    w->pieces.count = 0;
    for (uint8_t *out = w->decoded.data; rest.size > 0;) {
        fetch_piece piece = {decompress_split(&rest, DECODE_PIECE_BYTES), out};
        if (!ARRAY_PUSH(&w->pieces, piece, error))
            return false;
        out += piece.stream.size;
    }
    return pool_share(o->job->pool, o->job->worker, w->pieces.count, decode_piece, o, error);
}

/* The first write to new memory faults its pages in, which can take longer than LZ4 does. That is
 * the cost of a worker's first large file and not of the codec, so it is paid before the timing. */
static bool touch_output(fetch_worker *w, const payload *p, texsim_error *error)
{
    size_t size = (size_t)MIN(p->bytes, KEPT_BUFFER_BYTES) + HEADER_ROOM;
    if (p->codec == TEXSIM_CODEC_NONE || size > KEPT_BUFFER_BYTES || size <= w->touched)
        return true;
    if (!buffer_resize(&w->decoded, size, error))
        return false;
    memset(w->decoded.data + w->touched, 0, size - w->touched);
    w->touched = size;
    return true;
}

static bool decode_stored(open_job *o, payload_content *content, texsim_error *error)
{
    const fetch_job *job = o->job;
    payload p = form_payload(job->scene, form_id_asset(job->form), form_id_level(job->form));
    byte_span input = {o->stored, o->file.size};
    buffer *output = &o->own->decoded;
    packed_stream stream;
    bool is_shared = p.reader->find_divisible && p.reader->find_divisible(input, &stream) &&
                     stream.size >= SHARED_FROM_BYTES;
    if (is_shared) {
        if (!decode_shared(o, stream, error))
            return false;
        /* The content is still to be checked, and may have a second wrapper. */
        input = buffer_span(&o->own->decoded);
        output = &o->own->stored;
    } else if (!touch_output(o->own, &p, error)) {
        return false;
    }
    double start = wall_seconds();
    bool ok = payload_decode(&p, input, &o->own->decompressor, output, content, error);
    o->own->totals.decode_seconds += wall_seconds() - start;
    if (is_shared)
        content->codec = compression_codec(stream.method);
    return ok;
}

/* Decoding straight into new memory would save the copy, but would charge the codec with the page
 * faults, which can cost more than it does. */
static bool keep_copy(fetch_worker *w, byte_span bytes, void **kept, texsim_error *error)
{
    if (bytes.size == 0)
        return true;
    double start = wall_seconds();
    *kept = malloc(bytes.size);
    if (!*kept)
        return FAIL_MEMORY(error);
    memcpy(*kept, bytes.data, bytes.size);
    w->totals.copy_seconds += wall_seconds() - start;
    return true;
}

static bool fetch(open_job *o, fetch_result *result, texsim_error *error)
{
    const texsim_scene *scene = o->job->scene;
    fetch_worker *w = o->own;
    if (!form_file_open(&o->file, scene->root, form_id_form(scene, o->job->form), &w->path, error))
        return false;
    w->totals.read_seconds += wall_seconds() - result->times.started;
    bool ok = read_stored(o, error);
    result->times.read_ended = wall_seconds();
    payload_content content;
    ok = ok && (decode_stored(o, &content, error) || FAIL_FROM_FORM(error, &o->file));
    form_file_close(&o->file);
    if (!ok || (o->job->keep && !keep_copy(w, content.resident, &result->kept, error)))
        return false;
    result->facts = (fetch_facts){content.resident.size, content.codec, content.warning};
    w->totals.loads++;
    w->totals.read_bytes += o->file.size;
    w->totals.decoded_bytes += content.resident.size;
    return true;
}

static void trim(buffer *b)
{
    if (b->capacity > KEPT_BUFFER_BYTES)
        buffer_free(b);
}

bool fetch_job_run(const fetch_job *job, fetch_result *result, texsim_error *error)
{
    open_job o = {.job = job, .own = &job->workers[job->worker]};
    double start = wall_seconds();
    *result = (fetch_result){.times = {job->form, start, start, start, job->worker}};
    bool ok = fetch(&o, result, error);
    trim(&o.own->stored);
    trim(&o.own->decoded);
    o.own->touched = MIN(o.own->touched, o.own->decoded.capacity);
    result->times.ended = wall_seconds();
    return ok;
}
