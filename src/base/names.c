/* A map from names to indices: open addressing, at most three quarters full. */
#include "base/names.h"

#include "base/array.h"
#include "base/random.h"
#include "base/text.h"

#include <stdlib.h>

typedef struct name_entry {
    const char *name; /* NULL in a free place */
    uint32_t hash, index;
} name_entry;

static uint32_t hash_folded(const char *name)
{
    uint64_t hash = 0;
    for (; *name; name++)
        hash = hash * 131 + (uint8_t)text_fold(*name);
    return (uint32_t)random_mix(hash);
}

/* The entry of `name`, or the free place where it belongs. */
static name_entry *probe(const name_map *map, const char *name, uint32_t hash)
{
    size_t mask = map->capacity - 1;
    for (size_t place = hash & mask;; place = (place + 1) & mask) {
        name_entry *entry = &map->entries[place];
        if (!entry->name || (entry->hash == hash && text_equal_folded(entry->name, name)))
            return entry;
    }
}

static bool grow(name_map *map, texsim_error *error)
{
    name_map grown = {.count = map->count, .capacity = MAX(map->capacity * 2, 16)};
    grown.entries = array_new(grown.capacity, sizeof *grown.entries, error);
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].name)
            *probe(&grown, map->entries[i].name, map->entries[i].hash) = map->entries[i];
    free(map->entries);
    *map = grown;
    return true;
}

uint32_t name_map_find(const name_map *map, const char *name)
{
    if (map->count == 0)
        return TEXSIM_NONE;
    const name_entry *entry = probe(map, name, hash_folded(name));
    return entry->name ? entry->index : TEXSIM_NONE;
}

bool name_map_add(name_map *map, const char *name, uint32_t index, uint32_t *held,
                  texsim_error *error)
{
    if (map->count >= map->capacity / 4 * 3 && !grow(map, error))
        return false;
    uint32_t hash = hash_folded(name);
    name_entry *entry = probe(map, name, hash);
    if (!entry->name) {
        *entry = (name_entry){name, hash, index};
        map->count++;
    }
    if (held)
        *held = entry->index;
    return true;
}

void name_map_free(name_map *map)
{
    free(map->entries);
    *map = (name_map){0};
}
