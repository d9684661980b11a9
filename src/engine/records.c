/* The words that tables use for the values in records. */
#include "texsim/records.h"

const char *texsim_version(void)
{
    return TEXSIM_VERSION;
}

const char *texsim_level_name(texsim_level level)
{
    return level == TEXSIM_FULL ? "full" : "low";
}

const char *texsim_look_name(texsim_look look)
{
    static const char *const names[] = {"inactive", "low", "waiting", "full", "missing"};
    return names[look];
}

const char *texsim_load_reason_name(texsim_load_reason reason)
{
    static const char *const names[] = {"linger", "budget", "yield", "cancelled", "end"};
    return names[reason];
}
