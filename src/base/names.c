/* Maps from names to indices: open addressing, at most two thirds full. */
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

static size_t home_of(uint32_t hash, size_t capacity)
{
    return (size_t)((uint64_t)hash * capacity >> 32);
}

/* The entry of `name`, or the free place where it belongs. */
static name_entry *probe(const name_map *map, const char *name, uint32_t hash)
{
    for (size_t place = home_of(hash, map->capacity);;
         place = place + 1 < map->capacity ? place + 1 : 0) {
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

static bool reserve(name_map *map, size_t total, texsim_error *error)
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

uint32_t name_map_find(const name_map *map, const char *name)
{
    if (map->count == 0)
        return TEXSIM_NONE;
    return probe(map, name, hash_folded(name))->index;
}

bool name_map_add(name_map *map, const char *name, uint32_t index, uint32_t *held,
                  texsim_error *error)
{
    if (!reserve(map, map->count + 1, error))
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

static const char *name_at(named_rows rows, uint32_t row)
{
    const char *name;
    memcpy(&name, (const char *)rows.first + row * rows.row_size, sizeof name);
    return name;
}

/* The hash's high bits choose the place, so its low bits are the ones worth keeping. */
static uint32_t tag_of(const name_index *index, uint32_t hash)
{
    return hash * (index->row_mask + 1);
}

/* The entry of `name`, or the free place where it belongs. */
static uint32_t *probe_index(const name_index *index, named_rows rows, const char *name,
                             uint32_t hash)
{
    for (size_t place = home_of(hash, index->capacity);;
         place = place + 1 < index->capacity ? place + 1 : 0) {
        uint32_t *entry = &index->entries[place];
        if (*entry == 0 || ((*entry & ~index->row_mask) == tag_of(index, hash) &&
                            text_equal_folded(name_at(rows, (*entry & index->row_mask) - 1), name)))
            return entry;
    }
}

/* Makes it empty, with room for `total` rows. */
static bool renew_index(name_index *index, size_t total, texsim_error *error)
{
    name_index grown = {.capacity = MAX((total / 2 + 1) * 3, FIRST_CAPACITY)};
    grown.entries = array_new(grown.capacity, sizeof *grown.entries, error);
    if (!grown.entries)
        return false;
    while (grown.row_mask < MIN(grown.capacity, UINT32_MAX))
        grown.row_mask = grown.row_mask << 1 | 1;
    free(index->entries);
    *index = grown;
    return true;
}

bool name_index_extend(name_index *index, named_rows rows, uint32_t total, texsim_error *error)
{
    if (total > index->capacity / 3 * 2 &&
        !renew_index(index, MAX(total, 2 * (size_t)index->count), error))
        return false;
    /* Each row's place is prefetched some rows before it is needed. */
    enum { AHEAD = 16 };
    uint32_t hashes[AHEAD] = {0};
    for (uint32_t hashed = index->count; index->count < total; index->count++) {
        for (; hashed < total && hashed - index->count < AHEAD; hashed++) {
            hashes[hashed % AHEAD] = hash_folded(name_at(rows, hashed));
            cpu_prefetch(&index->entries[home_of(hashes[hashed % AHEAD], index->capacity)]);
        }
        uint32_t hash = hashes[index->count % AHEAD];
        uint32_t *entry = probe_index(index, rows, name_at(rows, index->count), hash);
        if (*entry != 0)
            break;
        *entry = tag_of(index, hash) | (index->count + 1);
    }
    return true;
}

uint32_t name_index_find(const name_index *index, named_rows rows, const char *name)
{
    if (index->count == 0)
        return TEXSIM_NONE;
    return (*probe_index(index, rows, name, hash_folded(name)) & index->row_mask) - 1;
}
