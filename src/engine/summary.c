/* The memory behind a summary. */
#include "engine/summary.h"

#include "base/arena.h"
#include "base/array.h"

#include <stdlib.h>
#include <string.h>

typedef struct summary_store {
    texsim_summary summary; /* first, so that the two share an address */
    ARRAY(texsim_figure) figures;
    ARRAY(texsim_settle) settles;
    ARRAY(texsim_assumption) assumed;
    ARRAY(const char *) notes;
    arena memory;
} summary_store;

static summary_store *store_of(texsim_summary *summary)
{
    return (summary_store *)summary;
}

texsim_summary *summary_create(uint32_t asset_count, texsim_asset_totals **assets,
                               texsim_error *error)
{
    summary_store *store = array_new(1, sizeof *store, error);
    if (!store)
        return NULL;
    store->summary.assets = *assets =
        arena_new(&store->memory, asset_count, sizeof **assets, error);
    if (*assets)
        return &store->summary;
    free(store);
    return NULL;
}

void texsim_summary_free(texsim_summary *summary)
{
    if (!summary)
        return;
    summary_store *store = store_of(summary);
    free(store->figures.items);
    free(store->settles.items);
    free(store->assumed.items);
    free(store->notes.items);
    arena_free(&store->memory);
    free(store);
}

bool summary_set_game(texsim_summary *summary, const char *game, texsim_error *error)
{
    summary->game = arena_text(&store_of(summary)->memory, game, error);
    return summary->game != NULL;
}

texsim_settle *summary_add_settle(texsim_summary *summary, texsim_settle settle,
                                  texsim_error *error)
{
    summary_store *store = store_of(summary);
    if (!ARRAY_PUSH(&store->settles, settle, error))
        return NULL;
    summary->settles = store->settles.items;
    return &store->settles.items[summary->settle_count++];
}

bool texsim_summary_add_figure(texsim_summary *summary, texsim_figure figure, texsim_error *error)
{
    summary_store *store = store_of(summary);
    figure.name = arena_text(&store->memory, figure.name, error);
    if (!figure.name || !ARRAY_PUSH(&store->figures, figure, error))
        return false;
    summary->figures = store->figures.items;
    summary->figure_count++;
    return true;
}

bool texsim_summary_add_assumption(texsim_summary *summary, const char *name, const char *text,
                                   texsim_error *error)
{
    summary_store *store = store_of(summary);
    texsim_assumption assumption = {arena_text(&store->memory, name, error),
                                    arena_text(&store->memory, text, error)};
    if (!assumption.name || !assumption.text || !ARRAY_PUSH(&store->assumed, assumption, error))
        return false;
    summary->assumed = store->assumed.items;
    summary->assumed_count++;
    return true;
}

bool texsim_summary_add_note(texsim_summary *summary, const char *text, texsim_error *error)
{
    summary_store *store = store_of(summary);
    const char *note = arena_text(&store->memory, text, error);
    if (!note || !ARRAY_PUSH(&store->notes, note, error))
        return false;
    summary->notes = store->notes.items;
    summary->note_count++;
    return true;
}

const texsim_figure *texsim_summary_find(const texsim_summary *summary, const char *name)
{
    for (size_t i = 0; i < summary->figure_count; i++)
        if (strcmp(summary->figures[i].name, name) == 0)
            return &summary->figures[i];
    return NULL;
}
