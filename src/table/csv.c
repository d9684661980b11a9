/* The CSV writer. */
#include "table/csv.h"

#include "base/limits.h"
#include "base/number.h"

#include <assert.h>
#include <csv.h>
#include <math.h>
#include <string.h>

#define SPILL_BYTES (64 * KIB)
#define MOST_DIGITS 20 /* of a 64-bit number */

void csv_header(buffer *out, const char *names)
{
    buffer_text(out, names);
    buffer_u8(out, '\n');
}

/* A spreadsheet may trim the space before a formula. Leading apostrophes are skipped too: text that
 * only looks guarded gets a guard of its own, so the reader can always take one off. */
bool csv_needs_guard(const char *text)
{
    text += strspn(text, "' \n");
    return *text && strchr("=+-@#\t\r", *text);
}

static bool needs_quotes(const char *text, size_t size)
{
    return text[strcspn(text, ",;\"\t\r\n")] || (size && (text[0] == ' ' || text[size - 1] == ' '));
}

static void append_quoted(buffer *out, const char *text, size_t size, bool guarded)
{
    size_t start = out->size + guarded;
    size_t quoted_size = csv_write(NULL, 0, text, size);
    buffer_zeros(out, guarded + quoted_size);
    if (out->failed)
        return;
    csv_write(out->data + start, quoted_size, text, size);
    if (guarded) {
        out->data[start - 1] = '"';
        out->data[start] = '\'';
    }
}

void csv_text(buffer *out, const char *text)
{
    if (!text)
        text = "";
    size_t size = strlen(text);
    bool guarded = csv_needs_guard(text);
    if (needs_quotes(text, size)) {
        append_quoted(out, text, size, guarded);
    } else {
        if (guarded)
            buffer_u8(out, '\'');
        buffer_append(out, text, size);
    }
    csv_empty(out);
}

void csv_empty(buffer *out)
{
    buffer_u8(out, ',');
}

void csv_count(buffer *out, uint64_t value)
{
    char cell[MOST_DIGITS + 1];
    size_t start = MOST_DIGITS;
    cell[start] = ',';
    do {
        cell[--start] = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    buffer_append(out, cell + start, sizeof cell - start);
}

void csv_integer(buffer *out, int64_t value)
{
    if (value < 0)
        buffer_u8(out, '-');
    csv_count(out, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

void csv_number(buffer *out, double value)
{
    if (isfinite(value))
        buffer_text(out, number_format(value).text);
    csv_empty(out);
}

void csv_rounded(buffer *out, double value, int decimals)
{
    if (isfinite(value))
        buffer_text(out, number_format_rounded(value, decimals).text);
    csv_empty(out);
}

void csv_end_row(buffer *out)
{
    if (out->failed || !out->size)
        return;
    assert(out->data[out->size - 1] == ',');
    out->data[out->size - 1] = '\n';
}

bool csv_spill(buffer *out, output_file *file, texsim_error *error)
{
    return out->size < SPILL_BYTES ? buffer_check(out, error) : csv_flush(out, file, error);
}

bool csv_flush(buffer *out, output_file *file, texsim_error *error)
{
    if (!buffer_check(out, error) ||
        (out->size && !output_write(file, out->data, out->size, error)))
        return false;
    out->size = 0;
    return true;
}
