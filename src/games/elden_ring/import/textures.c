/* Following each model's materials to its texture slots, and those to their packages. */
#include "games/elden_ring/import/materials.h"

static const missing_kind foreign_texture = {"texture outside the aet packages",
                                             "textures outside the aet packages", "not counted"};

typedef struct texture_search {
    importer *im;
    material_library *materials; /* opened for the first model that has any */
    name_map packages;
} texture_search;

static bool enlist_package(texture_search *search, const char *name, const char *user,
                           uint32_t *index, texsim_error *error)
{
    importer *im = search->im;
    *index = name_map_find(&search->packages, name);
    if (*index != TEXSIM_NONE)
        return true;
    *index = (uint32_t)im->packages.count;
    import_package package = {.asset.name = arena_text(&im->memory, name, error),
                              .first_user = user,
                              .in_scene = TEXSIM_NONE};
    return package.asset.name && ARRAY_PUSH(&im->packages, package, error) &&
           name_map_add(&search->packages, package.asset.name, *index, NULL, error);
}

static bool add_slot(texture_search *search, import_model *model, const char *path,
                     texsim_error *error)
{
    importer *im = search->im;
    game_path texture = game_stem(path), package = game_package_of(texture.text);
    if (!*package.text)
        return missing_add(&im->missing, &foreign_texture, texture.text, model->name, error);
    import_slot slot = {.texture = arena_text(&im->memory, texture.text, error)};
    model->slot_count++;
    return slot.texture &&
           enlist_package(search, package.text, model->name, &slot.package, error) &&
           ARRAY_PUSH(&im->slots, slot, error);
}

static bool add_material(texture_search *search, import_model *model,
                         const flver_material *material, texsim_error *error)
{
    if (!search->materials)
        search->materials = material_library_open(search->im, error);
    sampler_list defined;
    if (!search->materials ||
        !material_library_find(search->materials, game_stem(material->definition).text, model->name,
                               &defined, error))
        return false;
    const char *paths[2 * LIMIT_MATERIAL_SAMPLERS];
    size_t count = material_texture_paths(defined, material->samplers, paths);
    for (size_t i = 0; i < count; i++)
        if (!add_slot(search, model, paths[i], error))
            return false;
    return true;
}

bool importer_find_textures(importer *im, texsim_error *error)
{
    texture_search search = {.im = im};
    bool ok = true;
    for (size_t m = 0; ok && m < im->models.count; m++) {
        import_model *model = &im->models.items[m];
        model->first_slot = im->slots.count;
        for (size_t i = 0; ok && import_model_is_whole(model) && i < model->tables.material_count;
             i++)
            ok = add_material(&search, model, &model->tables.materials[i], error);
    }
    material_library_free(search.materials);
    name_map_free(&search.packages);
    return ok;
}
