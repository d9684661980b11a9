/* What a scene leaves out: its counts, the rules on them, and its notes. */
#include "scene/incomplete.h"

#include "scene/store.h"

#include <string.h>

#define TOLERATED_MISSING_PACKAGES 0.05

#define COUNT(member) \
    { \
#member, offsetof(texsim_incomplete, member) \
    }
const incomplete_count incomplete_counts[INCOMPLETE_COUNTS] = {
    COUNT(stand_ins),      COUNT(missing_models),    COUNT(missing_packages),
    COUNT(named_packages), COUNT(unmeasured_forms),  COUNT(ignored_mod_files),
    COUNT(missing_maps),   COUNT(missing_materials),
};

uint64_t incomplete_get(const texsim_incomplete *incomplete, size_t index)
{
    uint64_t value;
    memcpy(&value, (const char *)incomplete + incomplete_counts[index].offset, sizeof value);
    return value;
}

void incomplete_set(texsim_incomplete *incomplete, size_t index, uint64_t value)
{
    memcpy((char *)incomplete + incomplete_counts[index].offset, &value, sizeof value);
}

bool texsim_incomplete_fails_limits(const texsim_incomplete *incomplete)
{
    return incomplete->unmeasured_forms > 0 || incomplete->ignored_mod_files > 0;
}

bool texsim_incomplete_lowers_memory(const texsim_incomplete *incomplete)
{
    return texsim_incomplete_fails_limits(incomplete) || incomplete->stand_ins > 0 ||
           incomplete->missing_models > 0 || incomplete->missing_maps > 0 ||
           incomplete->missing_materials > 0 ||
           (double)incomplete->missing_packages >
               TOLERATED_MISSING_PACKAGES * (double)incomplete->named_packages;
}

void texsim_scene_set_incomplete(texsim_scene *scene, const texsim_incomplete *incomplete)
{
    scene->incomplete = incomplete ? *incomplete : (texsim_incomplete){0};
}

bool texsim_scene_add_note(texsim_scene *scene, const char *text, texsim_error *error)
{
    scene_store *store = store_of(scene);
    for (size_t i = 0; text && i < scene->note_count; i++)
        if (strcmp(scene->notes[i], text) == 0)
            return true;
    return store_keep_text(&store->memory, &text, error) &&
           store_publish(store, !text || ARRAY_PUSH(&store->notes, text, error));
}
