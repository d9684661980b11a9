/* Sorts the forms by where they are stored, which brings the equal ones together. */
#include "loader/sources.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

typedef struct stored_form {
    const texsim_form *form;
    form_id id;
} stored_form;

static int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static int compare_places(const texsim_form *a, const texsim_form *b)
{
    int order = compare_numbers(a->offset, b->offset);
    if (order == 0)
        order = compare_numbers(a->length, b->length);
    return order != 0 ? order : strcmp(a->file, b->file);
}

static int compare_stored_forms(const void *left, const void *right)
{
    const stored_form *a = left, *b = right;
    int order = compare_places(a->form, b->form);
    return order != 0 ? order : compare_numbers(a->id, b->id);
}

form_id *sources_find(const texsim_scene *scene, texsim_error *error)
{
    form_id *sources = array_new(form_id_count(scene), sizeof *sources, error);
    stored_form *sorted = array_new(form_id_count(scene), sizeof *sorted, error);
    if (!sources || !sorted) {
        free(sources);
        free(sorted);
        return NULL;
    }
    size_t count = 0;
    for (form_id id = 0; id < form_id_count(scene); id++) {
        const texsim_form *form = form_id_form(scene, id);
        sources[id] = TEXSIM_NONE;
        if (form->exists && form->file)
            sorted[count++] = (stored_form){form, id};
    }
    array_sort(sorted, count, sizeof *sorted, compare_stored_forms);
    for (size_t i = 0, first = 0; i < count; i++) {
        if (compare_places(sorted[first].form, sorted[i].form) != 0)
            first = i;
        sources[sorted[i].id] = sorted[first].id;
    }
    free(sorted);
    return sources;
}
