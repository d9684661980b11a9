/* Limits on a run's figures. */
#include "texsim/limit.h"

#include "base/array.h"
#include "base/error.h"
#include "report/figures.h"
#include "report/quantity.h"
#include "scene/incomplete.h"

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
        return FAIL(
            error, TEXSIM_ERROR_USAGE,
            "'%s' has a + or - sign or a percentage, which means a change; that needs texsim diff",
            condition);
    return true;
}

bool texsim_limit_check_form(const char *condition, bool has_baseline, texsim_error *error)
{
    limit l;
    return read_limit(condition, has_baseline, &l, error);
}

/* Whether any word of `typed` is part of `name`. Words of under four letters are too common. */
static bool shares_a_word(const char *name, const char *typed)
{
    for (size_t length = 0; *typed; typed += length + (typed[length] != '\0')) {
        length = strcspn(typed, "_.-");
        char pattern[64];
        snprintf(pattern, sizeof pattern, "*%.*s*", (int)length, typed);
        if (length >= 4 && text_matches(pattern, name))
            return true;
    }
    return false;
}

static bool refuse_name(texsim_figures figures, const char *name, texsim_error *error)
{
    text_list known = {0};
    for (size_t i = 0; i < figures.count; i++)
        if (shares_a_word(figures.items[i].name, name))
            text_list_add(&known, figures.items[i].name);
    return FAIL(error, TEXSIM_ERROR_USAGE,
                "there is no figure '%.64s'; name a number of summary.json, such as %s", name,
                known.text[0] ? known.text : "peak_resident_bytes");
}

static bool suits(measure written_as, texsim_unit unit)
{
    if (written_as == SIZE)
        return unit == TEXSIM_UNIT_BYTES || unit == TEXSIM_UNIT_BYTES_PER_SECOND;
    return written_as != DURATION || unit == TEXSIM_UNIT_SECONDS;
}

bool texsim_figures_incomplete(texsim_figures figures, texsim_incomplete *incomplete)
{
    texsim_incomplete counts = {0};
    bool is_recorded = false;
    for (size_t i = 0; figures.items && i < INCOMPLETE_COUNTS; i++) {
        char name[64];
        snprintf(name, sizeof name, "incomplete.%s", incomplete_counts[i].name);
        const texsim_figure *count = figures_find(figures, name);
        if (count)
            incomplete_set(&counts, i, (uint64_t)fmin(fmax(count->value, 0), 0x1p53));
        is_recorded |= count != NULL;
    }
    if (incomplete)
        *incomplete = counts;
    return is_recorded;
}

/* A figure as one run has it. */
typedef struct reading {
    const texsim_figure *figure;
    bool is_at_least;
    double uncounted;  /* what files that are larger than the scene says may add to it */
    const char *doubt; /* why a limit that it keeps proves little, or NULL */
} reading;

/* 0 if the run lacks it. */
static double amount(texsim_figures figures, const char *name)
{
    const texsim_figure *figure = figures_find(figures, name);
    return figure ? fmax(figure->value, 0) : 0;
}

static double uncounted_in(texsim_figures figures, const texsim_figure *figure)
{
    bool is_of_memory = text_matches("peak_*_bytes", figure->name);
    return is_of_memory ? amount(figures, "measured.uncounted_bytes") : 0;
}

static const char *find_doubt(texsim_figures figures, const char *name, bool is_incomplete)
{
    bool is_of_sharpness = text_matches("mips_*", name) || strcmp(name, "visible_switches") == 0;
    bool is_of_waiting = text_matches("blurry_*", name) || text_matches("worst_pop_in*", name);
    bool is_of_settling = strcmp(name, "longest_settle_seconds") == 0;
    if (is_incomplete && (is_of_sharpness || is_of_waiting))
        return "the scene is incomplete";
    if (figures_find(figures, "assets_met") && amount(figures, "assets_met") == 0)
        return "the path used no texture";
    if (is_of_sharpness && amount(figures, "sized_slots") < amount(figures, "slots"))
        return "some texture slots have no size";
    if ((is_of_waiting || is_of_settling) && amount(figures, "ka_below_1_seconds") > 0)
        return "memory pressure made the rule ask for less";
    if (is_of_settling && amount(figures, "refusals") > 0)
        return "the budget refused forms";
    return NULL;
}

static reading read_figure(texsim_figures figures, const limit *l)
{
    char mean[sizeof l->figure + 8];
    snprintf(mean, sizeof mean, "%s.mean", l->figure);
    const texsim_figure *figure = figures_find(figures, l->figure);
    figure = figure ? figure : figures_find(figures, mean);
    if (!figure)
        return (reading){0};
    texsim_incomplete incomplete;
    (void)texsim_figures_incomplete(figures, &incomplete);
    bool is_incomplete = texsim_incomplete_lowers_memory(&incomplete);
    if (is_incomplete && suits(SIZE, figure->unit))
        return (reading){figure, true, uncounted_in(figures, figure), "the scene is incomplete"};
    return (reading){figure, false, uncounted_in(figures, figure),
                     find_doubt(figures, figure->name, is_incomplete)};
}

/* Why the lack of a value fails a limit. NULL where it is no bad sign: a run without loads has no
 * latency. */
static const char *reason_to_fail(const char *name)
{
    static const struct {
        const char *pattern, *reason;
    } reasons[] = {
        {"mips_*", "sharpness was not measured"},
        {"visible_switches", "sharpness was not measured"},
        {"longest_settle_seconds", "streaming never settled"},
        {"measured.*", "it was not measured"},
    };
    for (size_t i = 0; i < COUNT_OF(reasons); i++)
        if (text_matches(reasons[i].pattern, name))
            return reasons[i].reason;
    return NULL;
}

static number_text describe(reading r)
{
    number_text text;
    snprintf(text.text, sizeof text.text, "%s%s", r.is_at_least ? "at least " : "",
             quantity_format(r.figure->value, r.figure->unit).text);
    return text;
}

static bool is_true(const limit *l, double before, double now)
{
    double actual = now - (l->is_change ? before : 0);
    if (l->written_as == PER_CENT && actual != 0)
        actual = 100 * actual / fabs(before);
    unsigned order = actual < l->value ? LESS : actual > l->value ? GREATER : EQUAL;
    return !isnan(actual) && (l->true_when & order);
}

static void judge(const char *condition, const limit *l, reading before, reading now,
                  texsim_limit_result *result)
{
    const char *reason = reason_to_fail(now.figure->name);
    if (isnan(now.figure->value) || isnan(before.figure->value)) {
        *result = (texsim_limit_result){.missed = reason != NULL, .is_uncertain = !reason};
        snprintf(result->text, sizeof result->text, "%s: %s%s, so this cannot be judged", condition,
                 reason ? reason : "the figure has no value",
                 isnan(now.figure->value) ? "" : " in the first run");
        return;
    }
    bool is_true_as_counted = is_true(l, before.figure->value, now.figure->value);
    bool missed =
        is_true_as_counted || is_true(l, before.figure->value, now.figure->value + now.uncounted);
    const char *why = now.doubt ? now.doubt : before.doubt;
    *result = (texsim_limit_result){.missed = missed, .is_uncertain = !missed && why};
    char doubt[128] = "";
    if (result->is_uncertain)
        snprintf(doubt, sizeof doubt, "; %s, so the limit may still be missed", why);
    else if (missed && !is_true_as_counted)
        snprintf(doubt, sizeof doubt, ", but files are %s larger than the scene says",
                 AS_BYTES(now.uncounted));
    if (l->is_change)
        snprintf(result->text, sizeof result->text, "%s: it went from %s to %s%s", condition,
                 describe(before).text, describe(now).text, doubt);
    else
        snprintf(result->text, sizeof result->text, "%s: it is %s%s", condition, describe(now).text,
                 doubt);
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
    reading now = read_figure(figures, &l);
    reading before = baseline && l.is_change ? read_figure(*baseline, &l) : now;
    if (!now.figure)
        return refuse_name(figures, l.figure, error);
    if (!before.figure)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "the first run has no figure '%.64s'; replay it with this version and policy",
                    l.figure);
    if (!suits(l.written_as, now.figure->unit))
        return FAIL(error, TEXSIM_ERROR_USAGE, "the unit in '%s' does not suit %s; leave it out",
                    condition, now.figure->name);
    judge(condition, &l, before, now, result);
    return true;
}
