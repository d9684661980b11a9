/* A map from names to indices: open addressing, at most two thirds full. */
#include "base/names.h"

#include "base/array.h"
#include "base/cpu.h"
#include "base/random.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct name_entry {
    const char *name; /* NULL in a free place, whose index is TEXSIM_NONE */
    uint32_t hash, index;
} name_entry;

#define EACH_BYTE UINT64_C(0x0101010101010101)

enum { FIRST_CAPACITY = 16 };

/* text_fold on eight bytes at once. Each sum carries into a byte's top bit if it reaches the
 * letter. */
static uint64_t fold_word(uint64_t word)
{
    uint64_t ascii = word & 0x7F * EACH_BYTE;
    uint64_t from_a = ascii + (0x80 - 'A') * EACH_BYTE;
    uint64_t past_z = ascii + (0x80 - 'Z' - 1) * EACH_BYTE;
    uint64_t capitals = from_a & ~past_z & ~word & 0x80 * EACH_BYTE;
    return word | capitals >> 2;
}

static uint32_t hash_folded(const char *name)
{
    size_t size = strlen(name);
    uint64_t hash = size;
    uint64_t word = 0;
    for (size_t at = 0; at + sizeof word < size; at += sizeof word) {
        memcpy(&word, name + at, sizeof word);
        hash = random_mix(hash ^ fold_word(word));
    }
    if (size >= sizeof word)
        memcpy(&word, name + size - sizeof word, sizeof word);
    else
        for (size_t at = 0; at < size; at++)
            word = (word | (uint8_t)name[at]) << 8;
    return (uint32_t)random_mix(hash ^ fold_word(word));
}

static size_t home_of(const name_map *map, uint32_t hash)
{
    return (size_t)((uint64_t)hash * map->capacity >> 32);
}

/* The entry of `name`, or the free place where it belongs. */
static name_entry *probe(const name_map *map, const char *name, uint32_t hash)
{
    for (size_t place = home_of(map, hash);; place = place + 1 < map->capacity ? place + 1 : 0) {
        name_entry *entry = &map->entries[place];
        if (!entry->name || (entry->hash == hash && (strcmp(entry->name, name) == 0 ||
                                                     text_equal_folded(entry->name, name))))
            return entry;
    }
}

static bool has_room(const name_map *map, size_t total)
{
    return total <= map->capacity / 3 * 2;
}

bool name_map_reserve(name_map *map, size_t total, texsim_error *error)
{
    if (has_room(map, total))
        return true;
    size_t room = MAX(total, 2 * map->count);
    name_map grown = {.count = map->count, .capacity = MAX((room / 2 + 1) * 3, FIRST_CAPACITY)};
    grown.entries = array_new(grown.capacity, sizeof *grown.entries, error);
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < grown.capacity; i++)
        grown.entries[i].index = TEXSIM_NONE;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].name)
            *probe(&grown, map->entries[i].name, map->entries[i].hash) = map->entries[i];
    free(map->entries);
    *map = grown;
    return true;
}

void name_map_expect(const name_map *map, const char *name)
{
    if (map->capacity)
        cpu_prefetch(&map->entries[home_of(map, hash_folded(name))]);
}

uint32_t name_map_find(const name_map *map, const char *name)
{
    if (map->count == 0)
        return TEXSIM_NONE;
    return probe(map, name, hash_folded(name))->index;
}

bool name_map_add(name_map *map, const char *name, uint32_t index, uint32_t *held,
                  texsim_error *error)
{
    if (!name_map_reserve(map, map->count + 1, error))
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
