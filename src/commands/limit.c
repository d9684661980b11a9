/* Limits on a run's figures. */
#include "texsim/limit.h"

#include "base/array.h"
#include "base/error.h"
#include "report/figures.h"
#include "report/quantity.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LESS = 1, EQUAL = 2, GREATER = 4 };

typedef enum measure { PLAIN, SIZE, DURATION, PER_CENT } measure;

typedef struct limit {
    char figure[128];
    unsigned true_when; /* the orders of the figure and the value that make it true */
    double value;
    measure written_as;
    bool is_change;
} limit;

static bool cut_suffix(char *text, const char *suffix)
{
    if (!text_ends_with_folded(text, suffix))
        return false;
    text[strlen(text) - strlen(suffix)] = '\0';
    return true;
}

static bool parse_value(char *text, limit *l)
{
    bool is_signed = text[0] == '+' || text[0] == '-';
    double scale = text[0] == '-' ? -1 : 1;
    char *digits = text + is_signed;
    uint64_t bytes;
    if (cut_suffix(digits, "%")) {
        l->written_as = PER_CENT;
    } else if (cut_suffix(digits, "ms")) {
        l->written_as = DURATION;
        scale /= 1000;
    } else if (!cut_suffix(digits, "/s") && cut_suffix(digits, "s")) {
        l->written_as = DURATION;
    }
    l->is_change = is_signed || l->written_as == PER_CENT;
    if (!number_parse(digits, &l->value)) {
        if (l->written_as != PLAIN || !number_parse_bytes(digits, &bytes))
            return false;
        l->written_as = SIZE;
        l->value = (double)bytes;
    }
    l->value *= scale;
    return true;
}

static bool parse_limit(const char *condition, limit *l)
{
    static const struct {
        const char *sign;
        unsigned true_when;
    } comparisons[] = {{">=", GREATER | EQUAL}, {"<=", LESS | EQUAL}, {"==", EQUAL},
                       {"!=", LESS | GREATER},  {">", GREATER},       {"<", LESS}};
    char text[sizeof l->figure] = "";
    for (size_t used = 0; *condition; condition++) {
        if (used + 1 == sizeof text)
            return false;
        if (*condition != ' ')
            text[used++] = *condition;
    }
    size_t length = strcspn(text, "<>=!");
    *l = (limit){0};
    memcpy(l->figure, text, length);
    for (size_t i = 0; length > 0 && i < COUNT_OF(comparisons); i++) {
        l->true_when = comparisons[i].true_when;
        if (text_starts_with_folded(text + length, comparisons[i].sign))
            return parse_value(text + length + strlen(comparisons[i].sign), l);
    }
    return false;
}

static bool read_limit(const char *condition, bool has_baseline, limit *l, texsim_error *error)
{
    if (!condition)
        return FAIL(error, TEXSIM_ERROR_USAGE, "the condition is NULL");
    if (!parse_limit(condition, l))
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "'%s' is not a condition; write one like 'peak_resident_bytes>2GiB', in quotes "
                    "so that the shell leaves the > alone",
                    condition);
    if (l->is_change && !has_baseline)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "'%s' has a sign or a per cent, which means a change; that needs texsim diff",
                    condition);
    return true;
}

bool texsim_limit_check_form(const char *condition, bool has_baseline, texsim_error *error)
{
    limit l;
    return read_limit(condition, has_baseline, &l, error);
}

static bool refuse_name(texsim_figures figures, const char *name, texsim_error *error)
{
    text_list known = {0};
    for (size_t i = 0; i < figures.count; i++)
        if (!figure_is_measured(&figures.items[i]))
            text_list_add(&known, figures.items[i].name);
    return FAIL(error, TEXSIM_ERROR_USAGE,
                "there is no figure '%.64s'; there are %s, and measured.*", name, known.text);
}

static bool suits(measure written_as, texsim_unit unit)
{
    if (written_as == SIZE)
        return unit == TEXSIM_UNIT_BYTES || unit == TEXSIM_UNIT_BYTES_PER_SECOND;
    return written_as != DURATION || unit == TEXSIM_UNIT_SECONDS;
}

bool texsim_limit_judge(const char *condition, texsim_figures figures,
                        const texsim_figures *baseline, texsim_limit_result *result,
                        texsim_error *error)
{
    if (!result || (figures.count > 0 && !figures.items))
        return FAIL(error, TEXSIM_ERROR_USAGE, "a limit needs figures, and a place for its result");
    limit l;
    if (!read_limit(condition, baseline != NULL, &l, error))
        return false;
    const texsim_figure *now = figures_find(figures, l.figure);
    const texsim_figure *before = baseline && l.is_change ? figures_find(*baseline, l.figure) : now;
    if (!now || !before)
        return refuse_name(now && baseline ? *baseline : figures, l.figure, error);
    if (!suits(l.written_as, now->unit))
        return FAIL(error, TEXSIM_ERROR_USAGE, "the unit in '%s' does not suit %s; leave it out",
                    condition, now->name);

    double actual = l.is_change ? now->value - before->value : now->value;
    if (l.written_as == PER_CENT && actual != 0)
        actual = 100 * actual / fabs(before->value);
    unsigned order = actual < l.value ? LESS : actual > l.value ? GREATER : EQUAL;
    *result = (texsim_limit_result){.missed = !isnan(actual) && (l.true_when & order)};
    if (l.is_change)
        snprintf(result->text, sizeof result->text, "%s: it went from %s to %s", condition,
                 quantity_format(before->value, now->unit).text,
                 quantity_format(now->value, now->unit).text);
    else
        snprintf(result->text, sizeof result->text, "%s: it is %s", condition,
                 quantity_format(now->value, now->unit).text);
    return true;
}
