/* UTF-8 strings. "Folded" means without regard to ASCII case, whatever the locale. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/bytes.h"
#include "texsim/text.h"

static inline char text_fold(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool text_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

int text_compare_folded(const char *a, const char *b);
bool text_equal_folded(const char *a, const char *b);
bool text_starts_with_folded(const char *text, const char *prefix);
bool text_ends_with_folded(const char *text, const char *suffix);
/* Folded; `*` matches any run of characters and `?` any one byte. */
bool text_matches(const char *pattern, const char *text);

/* The caller frees these. */
char *text_copy(const char *text, texsim_error *error);
char *text_printf(texsim_error *error, const char *format, ...) TEXSIM_PRINTF(2, 3);
char *text_vprintf(texsim_error *error, const char *format, va_list arguments) TEXSIM_PRINTF(2, 0);

/* Names for a message, with commas between them; what does not fit is cut off. Starts zeroed. */
typedef struct text_list {
    char text[768];
} text_list;

void text_list_add(text_list *list, const char *item);

/* The size of the byte-order mark that `bytes` starts with; 0 if there is none. */
static inline size_t text_mark_size(byte_span bytes)
{
    return span_starts_with(bytes, "\xEF\xBB\xBF", 3) ? 3 : 0;
}

/* The length of the longest start of `bytes` that is valid UTF-8. */
size_t text_valid_length(byte_span bytes);

/* Copies as much of `text` as fits, so that it cannot drive a terminal, break a line or reorder it:
 * control characters and invalid bytes become \xNN, and Unicode's separators and direction marks
 * \uNNNN. Returns the rest of `text`. */
const char *text_escape(char *out, size_t size, const char *text);

/* Appends `bytes` as UTF-8. `encoding` is "UTF-16LE", "UTF-16BE" or "CP932". */
bool text_decode(byte_span bytes, const char *encoding, buffer *out, texsim_error *error);

/* Whether `bytes` starts with a UTF-16 byte-order mark, of either order. */
static inline bool text_is_utf16(byte_span bytes)
{
    return span_starts_with(bytes, "\xFF\xFE", 2) || span_starts_with(bytes, "\xFE\xFF", 2);
}

/* For the whole of a text file. If it is UTF-16, points `text` at its UTF-8 in `storage`, which
 * starts zeroed and which the caller frees. */
bool text_as_utf8(byte_span *text, buffer *storage, texsim_error *error);

#endif
