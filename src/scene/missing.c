/* The list of what an import could not find or read. */
#include "scene/missing.h"

#include "base/number.h"
#include "io/file.h"
#include "io/path.h"
#include "scene/folder.h"
#include "scene/incomplete.h"
#include "table/csv.h"
#include "table/table.h"
#include "texsim/text.h"

#include <stdlib.h>

#define MOST_WARNINGS 5

typedef struct missing_item {
    const missing_kind *kind;
    const char *name, *needed_by;
    const char *cause; /* NULL if it is simply absent */
    uint64_t uses;
} missing_item;

static bool keep_text(missing_list *list, const char **text, texsim_error *error)
{
    if (!*text)
        return true;
    *text = arena_text(&list->text, *text, error);
    return *text != NULL;
}

static bool count_use(missing_list *list, missing_item item, texsim_error *error)
{
    list->key.size = 0;
    buffer_printf(&list->key, "%s:%s", item.kind->one, item.name);
    buffer_u8(&list->key, 0);
    if (!buffer_check(&list->key, error))
        return false;
    const char *key = (const char *)list->key.data;
    uint32_t index = name_map_find(&list->by_key, key);
    if (index != TEXSIM_NONE) {
        list->items.items[index].uses += item.uses;
        return true;
    }
    return keep_text(list, &key, error) && keep_text(list, &item.name, error) &&
           keep_text(list, &item.needed_by, error) && keep_text(list, &item.cause, error) &&
           ARRAY_PUSH(&list->items, item, error) &&
           name_map_add(&list->by_key, key, (uint32_t)list->items.count - 1, NULL, error);
}

bool missing_add(missing_list *list, const missing_kind *kind, const char *name,
                 const char *needed_by, texsim_error *error)
{
    return count_use(list, (missing_item){kind, name, needed_by, NULL, 1}, error);
}

bool missing_add_damaged(missing_list *list, const missing_kind *kind, const char *name,
                         const char *needed_by, const texsim_error *cause, texsim_error *error)
{
    if (cause->code == TEXSIM_ERROR_MEMORY || cause->code == TEXSIM_ERROR_CANCELLED) {
        *error = *cause;
        return false;
    }
    char text[TEXSIM_ERROR_TEXT_SIZE];
    missing_item item = {kind, name, needed_by, texsim_error_describe(cause, text), 1};
    return count_use(list, item, error);
}

bool missing_merge(missing_list *list, const missing_list *other, texsim_error *error)
{
    for (size_t i = 0; i < other->items.count; i++)
        if (!count_use(list, other->items.items[i], error))
            return false;
    return true;
}

size_t missing_count(const missing_list *list, const missing_kind *kind)
{
    size_t count = 0;
    for (size_t i = 0; i < list->items.count; i++)
        count += !kind || list->items.items[i].kind == kind;
    return count;
}

static bool is_first_of_kind(const missing_list *list, size_t index)
{
    for (size_t i = index; i > 0; i--)
        if (list->items.items[i - 1].kind == list->items.items[index].kind)
            return false;
    return true;
}

void missing_summarise(const missing_list *list, buffer *text)
{
    for (size_t i = 0; i < list->items.count; i++) {
        if (!is_first_of_kind(list, i))
            continue;
        const missing_item *first = &list->items.items[i];
        size_t count = missing_count(list, first->kind);
        buffer_printf(text, "  %s %s (", number_format_count(count).text,
                      count == 1 ? first->kind->one : first->kind->many);
        buffer_escaped(text, first->name);
        buffer_printf(text, "%s): %s\n", count == 1 ? "" : ", ...", first->kind->effect);
    }
}

void missing_warn_of_damage(const missing_list *list, const texsim_monitor *monitor)
{
    size_t damaged = 0;
    for (size_t i = 0; i < list->items.count; i++)
        if (list->items.items[i].cause && ++damaged <= MOST_WARNINGS)
            monitor_warn(monitor, "%s", list->items.items[i].cause);
    if (damaged > MOST_WARNINGS)
        monitor_warn(monitor, "%zu more could not be read; %s has the causes",
                     damaged - MOST_WARNINGS, MISSING_FILE_NAME);
}

static void write_kind(const missing_list *list, const missing_kind *kind, buffer *out)
{
    for (size_t i = 0; i < list->items.count; i++) {
        const missing_item *item = &list->items.items[i];
        if (item->kind != kind)
            continue;
        csv_text(out, kind->one);
        csv_text(out, item->name);
        csv_count(out, item->uses);
        csv_text(out, item->needed_by);
        csv_text(out, item->cause);
        csv_end_row(out);
    }
}

static bool write_table(const missing_list *list, buffer *out, texsim_error *error)
{
    csv_header(out, "kind,name,uses,needed_by,cause");
    for (size_t i = 0; i < list->items.count; i++)
        if (is_first_of_kind(list, i))
            write_kind(list, list->items.items[i].kind, out);
    return buffer_check(out, error);
}

bool missing_put(const missing_list *list, output_set *set, texsim_error *error)
{
    buffer text = {0};
    bool ok = write_table(list, &text, error) &&
              output_set_put(set, MISSING_FILE_NAME, buffer_span(&text), error);
    buffer_free(&text);
    return ok;
}

bool missing_save_scene(const missing_list *list, const texsim_scene *scene, const char *directory,
                        texsim_error *error)
{
    output_set *set = output_set_create(directory, error);
    bool ok = set && missing_put(list, set, error) && scene_write(scene, directory, set, error) &&
              output_set_commit(set, error);
    output_set_free(set);
    return ok;
}

void missing_free(missing_list *list)
{
    free(list->items.items);
    name_map_free(&list->by_key);
    arena_free(&list->text);
    buffer_free(&list->key);
    *list = (missing_list){0};
}

/* Reading the list back. */

enum { COLUMN_KIND, COLUMN_NAME, COLUMN_USES };

static bool is_kind(const table *t, const char *kinds)
{
    return texsim_choice_find(kinds, table_text(t, COLUMN_KIND)) != TEXSIM_NONE;
}

typedef struct recount {
    const texsim_scene *scene;
    texsim_incomplete counts;
} recount;

static bool count_row(void *context, table *t, texsim_error *error)
{
    recount *r = context;
    uint64_t uses = 0;
    if (!table_optional_count(t, COLUMN_USES, UINT32_MAX, &uses, error))
        return false;
    bool is_model = is_kind(t, "model|unreadable model");
    if (is_model && texsim_scene_find_model(r->scene, table_text(t, COLUMN_NAME)) != TEXSIM_NONE)
        r->counts.stand_ins += uses;
    r->counts.missing_models += is_model;
    r->counts.missing_packages += is_kind(t, "texture package|texture|layer texture");
    r->counts.missing_materials += is_kind(t, "material|unreadable material|template");
    r->counts.missing_maps += is_kind(t, "unreadable map|zone");
    r->counts.unmeasured_forms += is_kind(t, "unreadable package");
    return true;
}

static bool has_counts(const texsim_incomplete *counts)
{
    for (size_t i = 0; i < INCOMPLETE_COUNTS; i++)
        if (incomplete_get(counts, i) > 0)
            return true;
    return false;
}

bool missing_recover_counts(texsim_scene *scene, const texsim_monitor *monitor, texsim_error *error)
{
    static const table_column columns[] = {[COLUMN_KIND] = {.name = "kind", .required = true},
                                           [COLUMN_NAME] = {.name = "name", .required = true},
                                           [COLUMN_USES] = {.name = "uses", .required = true}};
    if (has_counts(&scene->incomplete))
        return true;
    char *path = path_join(scene->directory, MISSING_FILE_NAME, error);
    if (!path)
        return false;
    recount r = {.scene = scene};
    table_format format = {.columns = columns, .column_count = COUNT_OF(columns), .row = count_row};
    bool ok = file_examine(path).kind != FILE_REGULAR || table_read(path, &format, &r, NULL, error);
    free(path);
    if (!ok && error->code == TEXSIM_ERROR_MEMORY)
        return false;
    char text[TEXSIM_ERROR_TEXT_SIZE];
    if (!ok)
        monitor_warn(monitor, "%s; the scene may leave out more than results say",
                     texsim_error_describe(error, text));
    if (has_counts(&r.counts)) {
        r.counts.named_packages = scene->asset_count + r.counts.missing_packages;
        texsim_scene_set_incomplete(scene, &r.counts);
    }
    return true;
}
