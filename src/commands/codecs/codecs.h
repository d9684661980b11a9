/* A comparison of codecs, shared by the files that measure, model and report it. */
#ifndef COMMANDS_CODECS_CODECS_H
#define COMMANDS_CODECS_CODECS_H

#include "codec/decompress.h"
#include "io/json.h"
#include "io/output.h"
#include "loader/loader.h"
#include "texsim/compare_codecs.h"

enum { MOST_TRIED = 12, SHIPPED = 0, TIMED_ROUNDS = 5 };

/* Decoded bytes a second on one of this machine's threads, over the timed rounds. NAN where there
 * is nothing to decode. */
typedef struct decode_rate {
    double median, least, most;
} decode_rate;

/* One way to store the scene. */
typedef struct candidate {
    char name[64];
    compression method; /* this and the level mean nothing for the shipped one */
    int level;

    /* Measured. */
    uint64_t *stored; /* by form_id; owned */
    decode_rate rate;
    double rates[TEXSIM_CODEC_COUNT]; /* the median for each codec that it has; otherwise 0 */

    /* Modelled. */
    uint64_t stored_bytes;
    bool uses_measured_rate, uses_device_rate;
    double load_seconds;
    texsim_summary *replay; /* owned; NULL without a trace */
} candidate;

typedef struct codec_comparison {
    const texsim_codecs_setup *setup;
    texsim_options options;
    candidate candidates[1 + MOST_TRIED]; /* the shipped one first */
    size_t count, best, fastest;

    uint64_t forms, decoded_bytes; /* of the whole scene */
    uint64_t files, sampled_files, failed_files, sampled_bytes;
    uint64_t estimated_forms; /* those whose sizes come from other forms' files */
    bool disturbed;           /* the timed threads often waited for a core */
} codec_comparison;

/* The codec that a form has under a candidate. */
static inline texsim_codec codec_under(const codec_comparison *c, size_t index, form_id form)
{
    return index == SHIPPED ? form_id_form(c->setup->scene, form)->codec
                            : compression_codec(c->candidates[index].method);
}

/* Appends the candidates that a list such as "zstd:3,lz4" names. */
bool codecs_add_tried(codec_comparison *c, const char *list, texsim_error *error);

/* Fills in what is measured. */
bool codecs_recompress(codec_comparison *c, texsim_error *error);

char *codecs_text(const codec_comparison *c, texsim_error *error);
/* Appends the sentence that names the best candidate. */
void codecs_write_verdict(buffer *out, const codec_comparison *c);
json_t *codecs_json(const codec_comparison *c);
bool codecs_put_table(const codec_comparison *c, output_set *set, texsim_error *error);
bool codecs_put_plot(const codec_comparison *c, output_set *set, texsim_error *error);

#endif
