/* Numbers as text, the same under every locale. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include "base/bytes.h"

/* Whether the text begins as a number does, with either decimal mark, after blanks or a quote. */
bool number_starts(const char *text);

/* Each parser takes the whole of its text or fails. */

/* A finite decimal number, correctly rounded. `point` is the decimal separator. */
bool number_parse_sized(const char *text, size_t size, char point, double *value);
bool number_parse(const char *text, double *value);
bool number_parse_integer(const char *text, int64_t *value);
/* "4096", "512MiB", "1.5 GB". */
bool number_parse_bytes(const char *text, uint64_t *bytes);

/* Returned by value, so that `number_format(x).text` can be an argument. */
typedef struct number_text {
    char text[40];
} number_text;

/* The fewest digits that parse back to the same double. */
number_text number_format(double value);
/* Rounded to at most `decimals` places (up to 9), without trailing zeros. */
number_text number_format_rounded(double value, int decimals);
/* For people: "1.25 GiB", "12,345". */
number_text number_format_bytes(double bytes);
number_text number_format_count(uint64_t count);
/* Appends "1 map" or "1,200 maps", for a noun whose plural ends in a plain s. */
void buffer_count(buffer *b, uint64_t count, const char *noun);

#endif
