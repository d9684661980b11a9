/* The rules that each row of a scene must meet. */
#include "scene/builder.h"

#include "base/error.h"
#include "base/geometry.h"
#include "base/limits.h"
#include "base/number.h"

#include <inttypes.h>
#include <string.h>

bool scene_check_name(const char *kind, const char *name, texsim_error *error)
{
    if (!name || !*name)
        return FAIL(error, TEXSIM_ERROR_INPUT, "the %s has no name; give it one", kind);
    /* One byte is left for the apostrophe that the name may be saved with. */
    if (strlen(name) >= LIMIT_CELL_BYTES)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "the %s's name reaches the limit of %s; shorten it",
                    kind, number_format_bytes(LIMIT_CELL_BYTES).text);
    return true;
}

/* The games write "never" as a huge distance, so there is no upper limit. */
static bool check_distance(const char *column, double value, texsim_error *error)
{
    if (!isfinite(value))
        return FAIL(error, TEXSIM_ERROR_INPUT, "%s is not finite; give a number of 0 or more",
                    column);
    return value >= 0 || FAIL(error, TEXSIM_ERROR_INPUT, "%s %s is negative; give 0 or more",
                              column, number_format(value).text);
}

static bool check_optional_distance(const char *column, double value, texsim_error *error)
{
    return value == INFINITY || check_distance(column, value, error);
}

bool scene_check_index(const char *kind, uint32_t index, uint32_t count, texsim_error *error)
{
    return index < count || FAIL(error, TEXSIM_ERROR_INPUT,
                                 "%s %" PRIu32 " is not in the scene; add it first", kind, index);
}

static bool check_form(const char *name, const texsim_form *form, texsim_error *error)
{
    if (MAX(MAX(form->bytes, form->stored), form->length) > LIMIT_FORM_BYTES)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "a form of asset \"%s\" is past the limit of %s",
                    name, number_format_bytes(LIMIT_FORM_BYTES).text);
    if (form->offset > LIMIT_FORM_OFFSET)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "an offset of asset \"%s\" is past any file's end",
                    name);
    if (!form->file && (form->offset || form->length))
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "a form of asset \"%s\" has an offset or length but no file; name the file",
                    name);
    if ((unsigned)form->codec >= TEXSIM_CODEC_COUNT)
        return FAIL(error, TEXSIM_ERROR_INPUT, "asset \"%s\" has an unknown codec", name);
    return true;
}

bool scene_check_asset(const texsim_asset *asset, texsim_error *error)
{
    if (!scene_check_name("asset", asset->name, error))
        return false;
    if (!asset->forms[TEXSIM_LOW].exists && !asset->forms[TEXSIM_FULL].exists)
        return FAIL(
            error, TEXSIM_ERROR_INPUT,
            "asset \"%s\" has no form; give it low_file, full_file, low_bytes or full_bytes",
            asset->name);
    if (asset->low_width > LIMIT_TEXTURE_SIDE)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "low_width of asset \"%s\" is past the limit of %d",
                    asset->name, LIMIT_TEXTURE_SIDE);
    if ((unsigned)asset->pin > TEXSIM_PIN_LOW)
        return FAIL(error, TEXSIM_ERROR_INPUT, "asset \"%s\" has an unknown pin", asset->name);
    return check_form(asset->name, &asset->forms[TEXSIM_LOW], error) &&
           check_form(asset->name, &asset->forms[TEXSIM_FULL], error);
}

bool scene_check_slot(const texsim_scene *scene, const texsim_slot *slot, texsim_error *error)
{
    return scene_check_index("asset", slot->asset, scene->asset_count, error) &&
           check_distance("span", slot->span, error);
}

bool scene_check_draw_param(const texsim_draw_param *row, texsim_error *error)
{
    return check_distance("border", row->border, error) &&
           check_distance("play", row->play, error) && check_distance("scale", row->scale, error) &&
           check_optional_distance("draw_distance", row->draw_distance, error);
}

static bool check_side(char axis, double low, double high, texsim_error *error)
{
    return low <= high || FAIL(error, TEXSIM_ERROR_INPUT, "min_%c %s is above max_%c %s; swap them",
                               axis, number_format(low).text, axis, number_format(high).text);
}

static bool check_box(const texsim_box *box, texsim_error *error)
{
    return geometry_check_point(box->min, "the box's corner", error) &&
           geometry_check_point(box->max, "the box's corner", error) &&
           check_side('x', box->min.x, box->max.x, error) &&
           check_side('y', box->min.y, box->max.y, error) &&
           check_side('z', box->min.z, box->max.z, error);
}

static bool check_origin(texsim_vec3 origin, texsim_error *error)
{
    int unknown = !!isnan(origin.x) + !!isnan(origin.y) + !!isnan(origin.z);
    if (unknown == 0)
        return geometry_check_point(origin, "the origin", error);
    return unknown == 3 || FAIL(error, TEXSIM_ERROR_INPUT,
                                "the origin is incomplete; give all of x, y and z, or none");
}

bool scene_check_instance(const texsim_scene *scene, const texsim_instance *instance,
                          texsim_error *error)
{
    return scene_check_name("instance", instance->name, error) &&
           scene_check_index("model", instance->model, scene->model_count, error) &&
           (instance->draw_param == TEXSIM_NONE ||
            scene_check_index("draw parameter", instance->draw_param, scene->draw_param_count,
                              error)) &&
           check_box(&instance->box, error) && check_origin(instance->origin, error) &&
           check_optional_distance("range", instance->range, error);
}
