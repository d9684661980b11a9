/* Telling groups from names. */
#include "commands/validate/groups.h"

#include "base/text.h"
#include "io/path.h"

#include <string.h>

#define DIGITS "0123456789"
#define GROUP_DIGITS 3

/* In the published frames these did not follow the instance that drew them. */
static const char *const shared_packages[] = {"aet003_347", "aet098_004", "aet099_522"};

/* Whether the first number in each name is one and the same group's. */
static bool numbers_match(const char *a, const char *b)
{
    a += strcspn(a, DIGITS);
    b += strcspn(b, DIGITS);
    return strspn(a, DIGITS) == GROUP_DIGITS && strspn(b, DIGITS) == GROUP_DIGITS &&
           memcmp(a, b, GROUP_DIGITS) == 0;
}

kinship group_kinship(const texsim_model *model, const texsim_asset *asset)
{
    const char *model_name = path_name(model->name);
    const char *asset_name = path_name(asset->name);
    bool has_group = text_starts_with_folded(model_name, "AEG");
    if (has_group && numbers_match(model_name, asset_name))
        return KINSHIP_OWN_GROUP;
    for (size_t i = 0; i < COUNT_OF(shared_packages); i++)
        if (text_equal_folded(asset_name, shared_packages[i]))
            return KINSHIP_SHARED_PACKAGE;
    return has_group ? KINSHIP_OTHER_GROUP : KINSHIP_NO_GROUP;
}

bool group_is_shared(const char *file, const char *other_file)
{
    const char *a = path_name(file);
    const char *b = path_name(other_file);
    return strcmp(file, other_file) == 0 ||
           (text_starts_with_folded(a, "aet") && text_starts_with_folded(b, "aet") &&
            numbers_match(a, b));
}
