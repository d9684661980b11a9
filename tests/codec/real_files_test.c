/* Every real Kraken vector and DCX file decodes to its recorded hash. */
#include "base/array.h"
#include "base/limits.h"
#include "base/text.h"
#include "codec/kraken/kraken.h"
#include "games/elden_ring/format/dcx.h"
#include "io/file.h"
#include "support/files.h"
#include "support/sample_bytes.h"
#include "support/sha256.h"
#include "support/test.h"
#include "table/table.h"

#include <string.h>

enum { FILE_NAME, SIZE, HASH, FEATURES };

static const table_column columns[] = {
    [FILE_NAME] = {.name = "file", .required = true},
    [SIZE] = {.name = "decoded_size", .aliases = "decoded_bytes", .required = true},
    [HASH] = {.name = "decoded_sha256", .required = true},
    [FEATURES] = {.name = "features"},
};

typedef struct checker {
    decompressor d, portable;
    buffer file, out, portable_out;
    size_t decoded, refused;
} checker;

static bool read_listed(checker *c, const char *folder, const table *t, texsim_error *error)
{
    const char *path = shared_path(test_text("%s/%s", folder, table_text(t, FILE_NAME)));
    return file_read(path, LIMIT_DECODED_BYTES, &c->file, error);
}

static void assert_hash(checker *c, const table *t, byte_span content)
{
    if (strcmp(sha256_of(content), table_text(t, HASH)) != 0)
        fail_msg("%s decodes to other bytes", table_text(t, FILE_NAME));
    c->decoded++;
}

static bool check_vector(void *context, table *t, texsim_error *error)
{
    checker *c = context;
    int64_t size;
    if (!read_listed(c, "real/kraken", t, error) || !table_integer(t, SIZE, &size, error))
        return false;
    packed_stream stream = {COMPRESSION_KRAKEN, buffer_span(&c->file), (uint64_t)size, 0};
    bool ok = decompress_to_buffer(&c->d, &stream, &c->out, error);
    const char *features = table_text(t, FEATURES);
    if (text_starts_with_folded(features, "REFUSE_")) {
        const char *pattern = test_text("*%s*is not read*", features + strlen("REFUSE_"));
        assert_true(!ok && text_matches(pattern, error->message));
        c->refused++;
        return true;
    }
    if (!ok || !decompress_to_buffer(&c->portable, &stream, &c->portable_out, error))
        return false;
    assert_hash(c, t, buffer_span(&c->out));
    assert_same_bytes(buffer_span(&c->portable_out), buffer_span(&c->out));
    return true;
}

static bool check_dcx(void *context, table *t, texsim_error *error)
{
    checker *c = context;
    if (!text_ends_with_folded(table_text(t, FILE_NAME), ".dcx"))
        return true;
    byte_span content;
    if (!read_listed(c, "real", t, error) ||
        !dcx_decode(&c->d, buffer_span(&c->file), &c->out, &content, error))
        return false;
    assert_hash(c, t, content);
    return true;
}

/* Only the counts of the result remain. */
static checker check_list(const char *name, bool (*row)(void *, table *, texsim_error *))
{
    const char *path = shared_path(name);
    texsim_error error;
    checker c = {.portable.kraken = kraken_scratch_create(&error)};
    assert_ok(c.portable.kraken, &error);
    kraken_scratch_force_portable(c.portable.kraken);
    table_format format = {.columns = columns, .column_count = COUNT_OF(columns), .row = row};
    assert_ok(table_read(path, &format, &c, NULL, &error), &error);
    decompressor_free(&c.d);
    decompressor_free(&c.portable);
    buffer_free(&c.file);
    buffer_free(&c.out);
    buffer_free(&c.portable_out);
    return c;
}

TEST(kraken_vectors)
{
    checker c = check_list("real/kraken/VECTORS.tsv", check_vector);
    assert_true(c.decoded >= 60 && c.refused >= 3);
}

TEST(dcx_files)
{
    assert_true(check_list("real/MANIFEST.tsv", check_dcx).decoded >= 837);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kraken_vectors),
        cmocka_unit_test(dcx_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
