/* UTF-8 strings. */
#include "base/text.h"

#include "base/error.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int text_compare_folded(const char *a, const char *b)
{
    while (*a && text_fold(*a) == text_fold(*b)) {
        a++;
        b++;
    }
    return (unsigned char)text_fold(*a) - (unsigned char)text_fold(*b);
}

bool text_equal_folded(const char *a, const char *b)
{
    return text_compare_folded(a, b) == 0;
}

bool text_starts_with_folded(const char *text, const char *prefix)
{
    for (; *prefix; prefix++, text++)
        if (text_fold(*text) != text_fold(*prefix))
            return false;
    return true;
}

bool text_ends_with_folded(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    size_t wanted = strlen(suffix);
    return length >= wanted && text_equal_folded(text + length - wanted, suffix);
}

bool text_matches(const char *pattern, const char *text)
{
    /* Only the last star ever needs to take more, which keeps this from going exponential. */
    const char *after_star = NULL;
    const char *star_end = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (*pattern == '?' || text_fold(*pattern) == text_fold(*text)) {
            pattern++;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++star_end;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

void text_list_add(text_list *list, const char *item)
{
    size_t used = strlen(list->text);
    snprintf(list->text + used, sizeof list->text - used, "%s%s", used ? ", " : "", item);
}

const char *texsim_choice_at(const char *choices, uint32_t index, size_t *size)
{
    for (const char *choice = choices; choice && *choice; index--) {
        size_t length = strcspn(choice, "|");
        if (index == 0) {
            if (size)
                *size = length;
            return choice;
        }
        choice += length + (choice[length] == '|');
    }
    return NULL;
}

uint32_t texsim_choice_find(const char *choices, const char *word)
{
    const char *choice;
    size_t size;
    for (uint32_t i = 0; word && (choice = texsim_choice_at(choices, i, &size)) != NULL; i++)
        if (strlen(word) == size && memcmp(word, choice, size) == 0)
            return i;
    return TEXSIM_NONE;
}

char *text_copy(const char *text, texsim_error *error)
{
    return text_printf(error, "%s", text);
}

char *text_vprintf(texsim_error *error, const char *format, va_list arguments)
{
    buffer text = {0};
    buffer_vprintf(&text, format, arguments);
    return buffer_take_text(&text, error);
}

char *text_printf(texsim_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vprintf(error, format, arguments);
    va_end(arguments);
    return text;
}

void texsim_text_free(char *text)
{
    free(text);
}

/* The size of the character that starts at `at`, or 0 if it is not valid UTF-8. */
static size_t read_character(const uint8_t *at, size_t available, uint32_t *code_point)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    *code_point = at[0];
    if (at[0] < 0x80)
        return 1;
    size_t size = at[0] >= 0xF0 ? 4 : at[0] >= 0xE0 ? 3 : 2;
    if (at[0] < 0xC0 || at[0] >= 0xF8 || size > available)
        return 0;
    uint32_t value = at[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((at[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | (at[i] & 0x3FU);
    }
    *code_point = value;
    bool is_surrogate = value >= 0xD800 && value <= 0xDFFF;
    return value < smallest[size] || value > 0x10FFFF || is_surrogate ? 0 : size;
}

size_t text_valid_length(byte_span bytes)
{
    size_t length = 0;
    while (length < bytes.size) {
        uint32_t code_point;
        size_t size = read_character(bytes.data + length, bytes.size - length, &code_point);
        if (size == 0)
            break;
        length += size;
    }
    return length;
}

static bool is_control(uint32_t code_point)
{
    return code_point < 0x20 || (code_point >= 0x7F && code_point < 0xA0);
}

/* Unicode's Bidi_Control characters, and its line and paragraph separators. */
static bool moves_text(uint32_t code_point)
{
    return code_point == 0x061C || code_point == 0x200E || code_point == 0x200F ||
           (code_point >= 0x2028 && code_point <= 0x202E) ||
           (code_point >= 0x2066 && code_point <= 0x2069);
}

/* One character as it is safe to show. */
typedef struct shown_character {
    char text[sizeof "\\u202E"];
    size_t taken; /* bytes of the original */
} shown_character;

/* With `for_json`, a character that JSON allows in a string gets an escape that JSON has. */
static shown_character show_character(const char *text, bool for_json)
{
    /* The NUL ends any sequence, so no length is needed. */
    uint32_t code_point;
    shown_character shown = {.taken = read_character((const uint8_t *)text, SIZE_MAX, &code_point)};
    bool is_json_control = for_json && is_control(code_point) && code_point >= ' ';
    if (shown.taken && (moves_text(code_point) || is_json_control)) {
        snprintf(shown.text, sizeof shown.text, "\\u%04X", (unsigned)code_point);
    } else if (!shown.taken || is_control(code_point)) {
        snprintf(shown.text, sizeof shown.text, "\\x%02X", (uint8_t)*text);
        shown.taken = 1;
    } else {
        memcpy(shown.text, text, shown.taken);
    }
    return shown;
}

const char *text_escape(char *out, size_t size, const char *text)
{
    assert(size > 0);
    size_t used = 0;
    while (*text) {
        shown_character shown = show_character(text, false);
        size_t length = strlen(shown.text);
        if (used + length >= size)
            break;
        memcpy(out + used, shown.text, length);
        used += length;
        text += shown.taken;
    }
    out[used] = '\0';
    return text;
}

char *texsim_text_for_terminal(const char *text, texsim_error *error)
{
    buffer out = {0};
    while (text && *text) {
        shown_character shown =
            *text == '\n' ? (shown_character){"\n", 1} : show_character(text, true);
        buffer_text(&out, shown.text);
        text += shown.taken;
    }
    return buffer_take_text(&out, error);
}
