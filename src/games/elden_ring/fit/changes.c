/* The list of changes: one row for each texture that is not what the game loaded before. */
#include "games/elden_ring/fit/fitting.h"

#include "base/sort.h"
#include "engine/sharpness.h"
#include "table/csv.h"

#include <stdio.h>

static bool add_changes(fitting *fit, const fit_package *package, texsim_level level,
                        texsim_error *error)
{
    bool is_made = fit_form_is_made(package, level);
    const fit_form *origin = &package->forms[is_made ? TEXSIM_FULL : level];
    for (uint32_t i = 0; i < origin->count; i++) {
        const fit_texture *from = &origin->textures[i];
        fit_change change = {package, level, from, is_made ? from->partner : from,
                             .drop = is_made ? from->twin_drop : from->drop};
        if (!is_made && change.drop == 0)
            continue;
        change.saved =
            (int64_t)(change.old ? change.old->bytes[0] : 0) - (int64_t)from->bytes[change.drop];
        fit->totals.textures_shrunk += !is_made;
        if (!ARRAY_PUSH(&fit->changes, change, error))
            return false;
    }
    fit->totals.twins_made += is_made;
    fit->totals.files++;
    return true;
}

static int compare_changes(const void *left, const void *right)
{
    const fit_change *a = left, *b = right;
    if (a->saved != b->saved)
        return ORDER(b->saved, a->saved);
    if (a->package != b->package)
        return ORDER(a->package, b->package);
    return a->form != b->form ? ORDER(a->form, b->form) : ORDER(a->from, b->from);
}

bool fit_list_changes(fitting *fit, texsim_error *error)
{
    for (size_t i = 0; i < fit->package_count; i++)
        for (texsim_level level = TEXSIM_FULL; level <= TEXSIM_LOW; level++)
            if (fit->packages[i].forms[level].is_written &&
                !add_changes(fit, &fit->packages[i], level, error))
                return false;
    array_sort(fit->changes.items, fit->changes.count, sizeof(fit_change), compare_changes);
    return true;
}

const char *fit_change_kind(const fit_change *change)
{
    static const char *const kinds[] = {[TWIN_SOUND] = "shrunk",
                                        [TWIN_MISSING] = "missing twin made",
                                        [TWIN_STALE] = "stale twin replaced",
                                        [TWIN_DAMAGED] = "damaged twin replaced",
                                        [TWIN_LARGER] = "large twin replaced"};
    return kinds[change->form == TEXSIM_LOW ? change->package->fault : TWIN_SOUND];
}

game_path fit_change_texture(const fit_change *change)
{
    game_path name;
    snprintf(name.text, sizeof name.text, "%.250s%s", change->from->source->name,
             fit_form_is_made(change->package, change->form) ? "_l" : "");
    return name;
}

double fit_change_softer_within(const fitting *fit, const fit_change *change)
{
    const fit_texture *texture = change->from;
    if (fit_form_is_made(change->package, change->form))
        return NAN;
    if (fit_visible_loss(texture, 0, change->drop) == 0)
        return 0;
    return sharpness_magnified_within(fit->screen_height, texture->widest_span,
                                      sharpness_size(fit_shape_after(texture, change->drop)));
}

static void write_size(buffer *out, const package_texture *texture)
{
    if (texture) {
        csv_count(out, texture->shape.width);
        csv_count(out, texture->shape.height);
    } else {
        csv_empty(out);
        csv_empty(out);
    }
}

static void write_worst_place(buffer *out, const fitting *fit, uint32_t place)
{
    buffer text = {0};
    if (place != TEXSIM_NONE)
        fit_write_place(&text, fit, place);
    buffer_u8(&text, '\0');
    out->failed |= text.failed;
    csv_text(out, text.failed ? NULL : (const char *)text.data);
    buffer_free(&text);
}

static void write_row(buffer *out, const fitting *fit, const fit_change *change)
{
    const mod_package *package = change->package->source;
    bool is_made = fit_form_is_made(change->package, change->form);
    uint32_t layer = package->taken[is_made ? TEXSIM_FULL : change->form].file.layer;
    texsim_texture_form shape = fit_shape_after(change->from, change->drop);
    csv_text(out, fit_file_name(change->package, change->form).text);
    csv_text(out, fit_change_texture(change).text);
    csv_text(out, fit_change_kind(change));
    csv_text(out, checked_game_mod_name(fit->game, layer));
    csv_text(out, shape.format);
    write_size(out, change->old ? change->old->source : NULL);
    write_size(out, &(package_texture){.shape = shape});
    write_size(out, change->old ? change->old->unmodded : NULL);
    csv_count(out, change->drop);
    csv_integer(out, change->saved);
    csv_rounded(out, fit_change_softer_within(fit, change), 1);
    write_worst_place(out, fit, change->package->worst_place);
    csv_end_row(out);
}

bool fit_put_list(fitting *fit, output_set *set, texsim_error *error)
{
    buffer rows = {0};
    csv_header(&rows, "file,texture,change,mod,format,old_width,old_height,width,height,"
                      "unmodded_width,unmodded_height,mips_dropped,saved_bytes,softer_within,"
                      "worst_place");
    for (size_t i = 0; i < fit->changes.count; i++)
        write_row(&rows, fit, &fit->changes.items[i]);
    bool ok =
        buffer_check(&rows, error) && output_set_put(set, FIT_LIST_NAME, buffer_span(&rows), error);
    fit->list = fit_stamp_of(buffer_span(&rows));
    buffer_free(&rows);
    return ok;
}
