/* Reading the description that --columns gives. */
#include "trace/import/text_layout.h"

#include "base/array.h"
#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

#define FORMS \
    "list the file's columns in order, as time,x,y,z,-,fov_y with - for one to skip, or pair " \
    "them " \
    "up, as time=Seconds,x=PosX,... or time=1,x=2,..."

/* ROLE_COUNT is a column to skip. The rotations are here so that a path can be named as it is. */
static const struct {
    const char *name;
    text_role role;
} words[] = {
    {"time", ROLE_TIME}, {"frame", ROLE_FRAME}, {"x", ROLE_X},         {"y", ROLE_Y},
    {"z", ROLE_Z},       {"fov_y", ROLE_FOV_Y}, {"event", ROLE_EVENT}, {"t", ROLE_TIME},
    {"tx", ROLE_X},      {"ty", ROLE_Y},        {"tz", ROLE_Z},        {"fov", ROLE_FOV_Y},
    {"-", ROLE_COUNT},   {"_", ROLE_COUNT},     {"", ROLE_COUNT},      {"rx", ROLE_COUNT},
    {"ry", ROLE_COUNT},  {"rz", ROLE_COUNT},    {"qx", ROLE_COUNT},    {"qy", ROLE_COUNT},
    {"qz", ROLE_COUNT},  {"qw", ROLE_COUNT},
};

static bool find_role(const char *word, text_role *role, texsim_error *error)
{
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        *role = words[i].role;
        if (text_equal_folded(word, words[i].name))
            return true;
    }
    return FAIL(error, TEXSIM_ERROR_USAGE,
                "--columns: \"%s\" is not one of time, frame, x, y, z, fov_y and event; " FORMS,
                word);
}

static char *trim(char *text)
{
    text += strspn(text, " ");
    for (size_t size = strlen(text); size && text[size - 1] == ' '; size--)
        text[size - 1] = 0;
    return text;
}

static bool assign(text_layout *layout, text_role role, uint64_t index, const char *name,
                   texsim_error *error)
{
    if (index >= LIMIT_CAMERA_COLUMNS)
        return FAIL(error, TEXSIM_ERROR_USAGE, "--columns: columns are numbered from 1 to %d",
                    LIMIT_CAMERA_COLUMNS);
    if (role == ROLE_COUNT)
        return true;
    if (layout->roles[role] != NO_COLUMN || layout->columns[index].name)
        return FAIL(error, TEXSIM_ERROR_USAGE, "--columns: %s or its column is given twice",
                    words[role].name);
    layout->roles[role] = (size_t)index;
    layout->columns[index] = (table_column){.name = name, .required = true};
    layout->column_count = MAX(layout->column_count, (size_t)index + 1);
    return true;
}

/* One item, the `place`th: "x", "x=3" or "x=PosX". */
static bool read_item(text_layout *layout, char *item, size_t place, texsim_error *error)
{
    char *sign = strchr(item, '=');
    if (sign)
        *sign = 0;
    const char *word = trim(item);
    const char *source = sign ? trim(sign + 1) : NULL;
    int64_t number = (int64_t)place + 1;
    bool by_name = source && !number_parse_integer(source, &number);
    text_role role;
    if (!find_role(word, &role, error))
        return false;
    if (place > 0 && by_name != layout->by_name)
        return FAIL(error, TEXSIM_ERROR_USAGE, "--columns mixes names and places; " FORMS);
    layout->by_name = by_name;
    return by_name ? assign(layout, role, layout->column_count, source, error)
                   : assign(layout, role, (uint64_t)number - 1, word, error);
}

bool text_layout_parse(text_layout *layout, const char *description, texsim_error *error)
{
    for (size_t role = 0; role < ROLE_COUNT; role++)
        layout->roles[role] = NO_COLUMN;
    char *item = arena_text(&layout->names, description, error);
    if (!item)
        return false;
    for (size_t place = 0; item; place++) {
        char *comma = strchr(item, ',');
        if (comma)
            *comma = 0;
        if (!read_item(layout, item, place, error))
            return false;
        item = comma ? comma + 1 : NULL;
    }
    for (size_t role = ROLE_X; role <= ROLE_Z; role++)
        if (layout->roles[role] == NO_COLUMN)
            return FAIL(error, TEXSIM_ERROR_USAGE, "--columns does not say where %s is; " FORMS,
                        words[role].name);
    return true;
}
