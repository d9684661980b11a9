/* Numbers as text, the same under every locale. */
#include "base/number.h"

#include "base/array.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A double holds these powers, and whole numbers up to 2^53, exactly. */
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
#define EXACT_WHOLE 0x1p53

enum {
    EXACT_DIGITS = 15,
    ENOUGH_DIGITS = 17,
    WHOLE_DIGITS = 19,
    LONGEST_NUMBER = 400,
    LARGEST_EXPONENT = 9999
};

bool number_starts(const char *text)
{
    return text_is_digit(text[strspn(text, " \t\"+-.,")]);
}

/* Moves past a sign, and says whether it was a minus. */
static bool take_sign(const char **at, const char *end)
{
    return *at < end && (**at == '-' || **at == '+') && *(*at)++ == '-';
}

static bool parse_exponent(const char *at, const char *end, int *exponent)
{
    if (text_fold(*at++) != 'e')
        return false;
    bool negative = take_sign(&at, end);
    int value = 0;
    const char *first = at;
    for (; at < end && text_is_digit(*at); at++)
        value = MIN(value * 10 + (*at - '0'), LARGEST_EXPONENT);
    *exponent = negative ? -value : value;
    return at == end && at > first;
}

/* strtod reads the locale's decimal point, so it is given the digits without one. */
static double convert_long(const char *at, const char *end, int exponent)
{
    char digits[LONGEST_NUMBER + 16];
    size_t count = 0;
    for (; at < end; at++)
        if (text_is_digit(*at))
            digits[count++] = *at;
    snprintf(digits + count, sizeof digits - count, "e%d", exponent);
    return strtod(digits, NULL);
}

/* whole / power, for a whole number too long for a double, as are those that programs print in
 * full. The quotient's error is worked out exactly and added back. False if the result is so near
 * the middle of two doubles that this cannot tell which is right. */
static bool divide_long(uint64_t whole, double power, double *value)
{
    const double doubt = 0x1p-40;
    double high = (double)whole;
    double low = (double)(int64_t)(whole - (uint64_t)high);
    double quotient = high / power;
    double correction = (fma(-quotient, power, high) + low) / power;
    *value = quotient + correction * (1 + doubt);
    return *value == quotient + correction * (1 - doubt);
}

/* whole * 10^exponent, correctly rounded, where that can be had quickly. */
static bool convert_short(uint64_t whole, int digits, int exponent, double *value)
{
    if (digits > WHOLE_DIGITS || abs(exponent) >= (int)COUNT_OF(powers_of_ten))
        return false;
    if (digits > EXACT_DIGITS)
        return exponent <= 0 && divide_long(whole, powers_of_ten[-exponent], value);
    /* With both operands exact, one operation rounds correctly. */
    *value = exponent < 0 ? (double)(int64_t)whole / powers_of_ten[-exponent]
                          : (double)(int64_t)whole * powers_of_ten[exponent];
    return true;
}

bool number_parse_sized(const char *text, size_t size, char point, double *value)
{
    const char *at = text;
    const char *end = text + size;
    bool negative = take_sign(&at, end);
    uint64_t whole = 0;
    int digits = 0;
    int decimals = 0;
    if (size > LONGEST_NUMBER)
        return false;
    for (; at < end && text_is_digit(*at); at++, digits++)
        whole = whole * 10 + (uint64_t)(*at - '0');
    if (at < end && *at == point)
        for (at++; at < end && text_is_digit(*at); at++, digits++, decimals++)
            whole = whole * 10 + (uint64_t)(*at - '0');
    int exponent = 0;
    if (digits == 0 || (at < end && !parse_exponent(at, end, &exponent)))
        return false;
    exponent -= decimals;

    double magnitude;
    if (!convert_short(whole, digits, exponent, &magnitude))
        magnitude = convert_long(text, at, exponent);
    *value = negative ? -magnitude : magnitude;
    return isfinite(magnitude);
}

bool number_parse(const char *text, double *value)
{
    return number_parse_sized(text, strlen(text), '.', value);
}

bool number_parse_integer(const char *text, int64_t *value)
{
    const char *end = text + strlen(text);
    bool negative = take_sign(&text, end);
    int64_t whole = 0;
    if (text == end)
        return false;
    for (; text < end; text++) {
        if (!text_is_digit(*text) || whole > (INT64_MAX - (*text - '0')) / 10)
            return false;
        whole = whole * 10 + (*text - '0');
    }
    *value = negative ? -whole : whole;
    return true;
}

bool number_parse_bytes(const char *text, uint64_t *bytes)
{
    static const struct {
        const char *name;
        double bytes;
    } units[] = {{"", 1},      {"B", 1},        {"KB", 1e3},     {"MB", 1e6},     {"GB", 1e9},
                 {"TB", 1e12}, {"KiB", 0x1p10}, {"MiB", 0x1p20}, {"GiB", 0x1p30}, {"TiB", 0x1p40}};
    size_t length = strspn(text, "0123456789.eE+");
    const char *unit = text + length + strspn(text + length, " ");
    double count;
    if (!number_parse_sized(text, length, '.', &count))
        return false;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (text_equal_folded(unit, units[i].name) && count * units[i].bytes <= EXACT_WHOLE) {
            *bytes = (uint64_t)round(count * units[i].bytes);
            return true;
        }
    }
    return false;
}

/* `scaled` / 10^decimals, without trailing zeros. */
static number_text format_scaled(int64_t scaled, int decimals)
{
    uint64_t digits = (uint64_t)llabs(scaled);
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;

    number_text reversed;
    size_t count = 0;
    for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
        if (place == decimals && place > 0)
            reversed.text[count++] = '.';
        reversed.text[count++] = (char)('0' + digits % 10);
    }
    if (scaled < 0)
        reversed.text[count++] = '-';

    number_text out = {{0}};
    for (size_t i = 0; i < count; i++)
        out.text[i] = reversed.text[count - 1 - i];
    return out;
}

static number_text format_general(double value, int digits)
{
    number_text local;
    snprintf(local.text, sizeof local.text, "%.*g", digits, value);
    if (!isfinite(value))
        return local;

    /* Whatever is not part of a plain number is the locale's decimal point. */
    size_t before = strspn(local.text, "-+0123456789e");
    const char *after = local.text + before + strcspn(local.text + before, "0123456789");
    number_text out;
    snprintf(out.text, sizeof out.text, "%.*s%s%s", (int)before, local.text, *after ? "." : "",
             after);
    return out;
}

/* To a number of significant digits. Sizes that are common in a scene do without snprintf, which
 * is ten times slower. */
static number_text format_digits(double value, int digits)
{
    if (!(fabs(value) >= 1 && fabs(value) < powers_of_ten[EXACT_DIGITS]))
        return format_general(value, digits);
    int decimals = digits;
    while (fabs(value) >= powers_of_ten[digits - decimals])
        decimals--;
    double high = round(value * powers_of_ten[decimals]);
    double low = round(fma(value, powers_of_ten[decimals], -high));
    return format_scaled((int64_t)high + (int64_t)low, decimals);
}

number_text number_format(double value)
{
    enum { USUAL_DECIMALS = 6 };
    double scaled = round(value * powers_of_ten[USUAL_DECIMALS]);
    if (fabs(scaled) < powers_of_ten[EXACT_DIGITS] &&
        scaled / powers_of_ten[USUAL_DECIMALS] == value)
        return format_scaled((int64_t)scaled, USUAL_DECIMALS);

    for (int digits = EXACT_DIGITS; digits < ENOUGH_DIGITS; digits++) {
        number_text out = format_digits(value, digits);
        double back;
        if (number_parse(out.text, &back) && back == value)
            return out;
    }
    return format_digits(value, ENOUGH_DIGITS);
}

number_text number_format_rounded(double value, int decimals)
{
    double scaled = round(value * powers_of_ten[decimals]);
    return fabs(scaled) < EXACT_WHOLE ? format_scaled((int64_t)scaled, decimals)
                                      : number_format(value);
}

number_text number_format_bytes(double bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB"};
    size_t unit = 0;
    for (; fabs(bytes) >= 1023.5 && unit + 1 < COUNT_OF(units); unit++)
        bytes /= 1024;
    int decimals = unit == 0 || fabs(bytes) >= 100 ? 0 : fabs(bytes) >= 10 ? 1 : 2;
    number_text out;
    snprintf(out.text, sizeof out.text, "%s %s", number_format_rounded(bytes, decimals).text,
             units[unit]);
    return out;
}

number_text number_format_count(uint64_t count)
{
    number_text plain;
    size_t length = (size_t)snprintf(plain.text, sizeof plain.text, "%" PRIu64, count);
    number_text out = {{0}};
    for (size_t from = 0, to = 0; from < length; from++) {
        if (from > 0 && (length - from) % 3 == 0)
            out.text[to++] = ',';
        out.text[to++] = plain.text[from];
    }
    return out;
}

void buffer_count(buffer *b, uint64_t count, const char *noun)
{
    buffer_printf(b, "%s %s%s", number_format_count(count).text, noun, count == 1 ? "" : "s");
}
