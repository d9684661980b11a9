/* Matching a frame capture with an Elden Ring scene.
 *
 * A group is the models AEGnnn_mmm and the packages aetnnn_mmm of one number nnn. */
#include "base/array.h"
#include "base/text.h"
#include "commands/validate/capture_rules.h"
#include "games/elden_ring/format/tpf.h"
#include "games/elden_ring/game.h"
#include "io/path.h"

#include <math.h>
#include <string.h>

#define DIGITS "0123456789"
#define GROUP_DIGITS 3
/* The border with which the game's rows say "as good as never". */
#define ENDLESS_BORDER 9999.0

/* The lines of the published table, and one for what it did not cover. */
enum { OWN_GROUP, OTHER_GROUP, SHARED_PACKAGE, NO_GROUP };

static const slot_group groups[] = {
    [OWN_GROUP] = {"own_group", "the asset's own group", false},
    [OTHER_GROUP] = {"other_groups", "other groups", false},
    [SHARED_PACKAGE] = {"shared_packages", "aet003_347, aet098_004, aet099_522", false},
    [NO_GROUP] = {"no_group", "map pieces and other models", true},
};

/* In the published frames these did not follow the instance that drew them. */
static const char *const shared_packages[] = {"aet003_347", "aet098_004", "aet099_522"};

/* Whether the first number in each name is the same group number. */
static bool numbers_match(const char *a, const char *b)
{
    a += strcspn(a, DIGITS);
    b += strcspn(b, DIGITS);
    return strspn(a, DIGITS) == GROUP_DIGITS && strspn(b, DIGITS) == GROUP_DIGITS &&
           memcmp(a, b, GROUP_DIGITS) == 0;
}

static size_t group_of(const texsim_model *model, const texsim_asset *asset)
{
    const char *model_name = path_name(model->name);
    const char *asset_name = path_name(asset->name);
    bool has_group = text_starts_with_folded(model_name, "AEG");
    if (has_group && numbers_match(model_name, asset_name))
        return OWN_GROUP;
    for (size_t i = 0; i < COUNT_OF(shared_packages); i++)
        if (text_equal_folded(asset_name, shared_packages[i]))
            return SHARED_PACKAGE;
    return has_group ? OTHER_GROUP : NO_GROUP;
}

static bool are_of_one_group(const char *file, const char *other_file)
{
    const char *a = path_name(file);
    const char *b = path_name(other_file);
    return text_starts_with_folded(a, "aet") && text_starts_with_folded(b, "aet") &&
           numbers_match(a, b);
}

static bool read_keys(key_reader *r, uint32_t asset, texsim_level form, buffer *out,
                      texsim_error *error)
{
    byte_span file;
    tpf_package package;
    if (!form_reader_read(r->forms, asset, form, &file, error) || !tpf_open(file, &package, error))
        return false;
    for (uint32_t i = 0; i < package.count; i++) {
        tpf_entry entry;
        if (!tpf_next(&package, &entry, error))
            return false;
        if (entry.texture.format == PIXEL_UNKNOWN)
            continue; /* its top mip cannot be found, so it has no key */
        if (!tpf_append_name(&entry, out, error))
            return false;
        key_list_end_entry(out, &entry.texture);
    }
    return true;
}

static double border_of(const texsim_scene *scene, const texsim_instance *instance)
{
    double border = scene->draw_params[instance->draw_param].border;
    return border < ENDLESS_BORDER ? border : NAN;
}

const capture_rules elden_ring_capture = {
    .read_keys = read_keys,
    .files_are_related = are_of_one_group,
    .low_name_suffix = "_l",
    .groups = groups,
    .group_count = COUNT_OF(groups),
    .group_of = group_of,
    .policy = {.border = border_of,
               .no_border = "the instance has no row, or its B is 0 or 9999",
               .has_pressure = true,
               .pressure_lookalike = "the frame is from the first 3 s after a load",
               .fov_doubt = "The factor is disputed: the game's code has it, but meshes in "
                            "captured frames fit better without it."},
};
