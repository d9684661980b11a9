/* Inspecting a .texture, given either half or both. */
#include "base/array.h"
#include "base/error.h"
#include "base/monitor.h"
#include "base/text.h"
#include "commands/inspect/kind.h"
#include "games/sunset_overdrive/format/asset.h"
#include "games/sunset_overdrive/format/texture.h"
#include "games/sunset_overdrive/game.h"
#include "io/file.h"
#include "io/path.h"

#include <stdlib.h>
#include <string.h>

typedef enum sunset_half { SUNSET_SD, SUNSET_HD } sunset_half;

/* By sunset_half. The game gives the HD stream no file name, so each extraction tool has made up
 * its own. */
static const char *const endings[][2] = {
    {".texture", ".hd.texture"},
    {".texture", "_hd.texture"},
    {".texture", ".raw"},
    {".texture.0", ".texture.1"},
};

/* Whether some tool would give an HD stream such a name. */
static bool has_hd_name(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_with_folded(name, endings[i][SUNSET_HD]))
            return true;
    return text_ends_with_folded(name, ".texture");
}

/* The length of an SD half's name without its extension. */
static size_t stem_length(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_with_folded(name, endings[i][SUNSET_SD]))
            return strlen(name) - strlen(endings[i][SUNSET_SD]);
    return strlen(name);
}

/* A stage keeps the halves at 0/PATH and 1/PATH. */
static bool find_in_stage(const char *path, sunset_half wanted, char **found, texsim_error *error)
{
    char *candidate = text_copy(path, error);
    if (!candidate)
        return false;
    char own = wanted == SUNSET_HD ? '0' : '1';
    for (char *c = strchr(candidate, own); c; c = strchr(c + 1, own)) {
        if ((c > candidate && !strchr("/\\", c[-1])) || (c[1] != '/' && c[1] != '\\'))
            continue;
        *c = wanted == SUNSET_HD ? '1' : '0';
        if (file_examine(candidate).kind == FILE_REGULAR) {
            *found = candidate;
            return true;
        }
        *c = own;
    }
    free(candidate);
    return true;
}

/* `*found` is the path of the `wanted` half, which the caller frees, or NULL if none exists. */
static bool find_half(const char *path, sunset_half wanted, char **found, texsim_error *error)
{
    *found = NULL;
    if (!path) /* a member of an archive */
        return true;
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *own = endings[i][wanted == SUNSET_HD ? SUNSET_SD : SUNSET_HD];
        if (!text_ends_with_folded(path, own))
            continue;
        char *candidate = text_printf(error, "%.*s%s", (int)(strlen(path) - strlen(own)), path,
                                      endings[i][wanted]);
        if (!candidate)
            return false;
        if (file_examine(candidate).kind == FILE_REGULAR) {
            *found = candidate;
            return true;
        }
        free(candidate);
    }
    return find_in_stage(path, wanted, found, error);
}

/* Starts zeroed. The arrays are by sunset_half. */
typedef struct halves {
    inspect_file files[2]; /* an absent one has no path */
    buffer scratch[2];
    sunset_texture texture;
    char *found_path;
    buffer found_bytes;
} halves;

static bool take_other_half(inspection *run, halves *both, const char *path, sunset_half wanted,
                            texsim_error *error)
{
    if (inspect_other(run)) {
        both->files[wanted] = *inspect_other(run);
        return true;
    }
    if (!find_half(path, wanted, &both->found_path, error))
        return false;
    if (!both->found_path)
        return true;
    if (!inspect_read_companion(run, both->found_path, &both->found_bytes, error))
        return false;
    both->files[wanted] = (inspect_file){both->found_path, path_name(both->found_path),
                                         buffer_span(&both->found_bytes)};
    return true;
}

static bool read_sd(inspection *run, halves *both, texsim_error *error)
{
    const inspect_file *sd = &both->files[SUNSET_SD];
    if (!sunset_texture_read(sd->bytes, &both->scratch[SUNSET_SD], &both->texture, error))
        return FAIL_FROM(error, sd->path);
    const sunset_texture *texture = &both->texture;
    json_t *facts =
        json_pack("{s:s, s:s, s:I, s:I}", "game", texture->game, "sd_codec",
                  texture->compressed ? "lz4" : "none", "sd_bytes", (json_int_t)texture->sd_length,
                  "hd_bytes", (json_int_t)texture->hd_length);
    return inspect_add_facts(run, facts, error);
}

static bool read_hd(inspection *run, halves *both, texsim_error *error)
{
    const inspect_file *hd = &both->files[SUNSET_HD];
    sunset_texture *texture = &both->texture;
    if (texture->hd_length == 0)
        return FAIL_IN(error, TEXSIM_ERROR_INPUT, both->files[SUNSET_SD].path, 0,
                       "this texture declares no HD stream, so %s is not its other half", hd->name);
    if (!sunset_texture_read_hd(hd->bytes, texture->hd_length, &both->scratch[SUNSET_HD],
                                &texture->hd.pixels, error))
        return FAIL_FROM(error, hd->path);
    json_t *facts = json_pack("{s:o, s:s, s:I}", "hd_file", json_user_text(hd->path), "hd_codec",
                              hd->bytes.size == texture->hd_length ? "none" : "lz4",
                              "hd_stored_bytes", (json_int_t)hd->bytes.size);
    return inspect_add_facts(run, facts, error);
}

static bool add_textures(inspection *run, const halves *both, texsim_error *error)
{
    const sunset_texture *texture = &both->texture;
    const char *file_name = both->files[SUNSET_SD].name;
    int stem = (int)stem_length(file_name);
    char *name = text_printf(error, "%.*s", stem, file_name);
    char *hd_name = text_printf(error, "%.*s.hd", stem, file_name);
    bool ok = name && hd_name && inspect_add_texture(run, name, &texture->sd, error);
    if (ok && both->files[SUNSET_HD].path)
        ok = inspect_add_texture(run, hd_name, &texture->hd, error) &&
             inspect_compare(run, name, &texture->sd, &texture->hd, error);
    free(name);
    free(hd_name);
    return ok;
}

/* The wrapper stays, so that the result is the same asset, stored. */
static bool set_raw_sd(inspection *run, const halves *both, texsim_error *error)
{
    if (!inspect_wants_raw(run) || !both->texture.compressed)
        return true;
    buffer raw = {0};
    buffer_append(&raw, both->files[SUNSET_SD].bytes.data, SUNSET_WRAPPER_SIZE);
    buffer_append(&raw, both->scratch[SUNSET_SD].data, both->scratch[SUNSET_SD].size);
    bool ok = buffer_check(&raw, error) && inspect_set_raw(run, buffer_span(&raw), error);
    buffer_free(&raw);
    return ok;
}

static bool describe_from_sd(inspection *run, halves *both, texsim_error *error)
{
    const char *path = both->files[SUNSET_SD].path;
    if (!read_sd(run, both, error) || !set_raw_sd(run, both, error))
        return false;
    bool wants_hd = both->texture.hd_length > 0 || inspect_other(run);
    if (wants_hd && !take_other_half(run, both, path, SUNSET_HD, error))
        return false;
    if (both->files[SUNSET_HD].path && !read_hd(run, both, error))
        return false;
    if (wants_hd && !both->files[SUNSET_HD].path)
        monitor_warn(inspect_monitor(run),
                     "%s: the HD stream that it declares is not beside it, so this is the SD half "
                     "only; give the stream as a second file",
                     path);
    return add_textures(run, both, error);
}

static bool describe_from_hd(inspection *run, halves *both, texsim_error *error)
{
    if (!take_other_half(run, both, both->files[SUNSET_HD].path, SUNSET_SD, error))
        return false;
    if (!both->files[SUNSET_SD].path)
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "this has no texture header; if it is an HD stream, give its SD half as a "
                    "second file");
    return read_sd(run, both, error) && read_hd(run, both, error) &&
           (!inspect_wants_raw(run) || inspect_set_raw(run, both->texture.hd.pixels, error)) &&
           add_textures(run, both, error);
}

static bool is_sd(const inspect_file *file)
{
    return sunset_texture_is(file->bytes);
}

static bool may_be_hd(const inspect_file *file)
{
    return has_hd_name(file->name);
}

static bool describe(inspection *run, const inspect_file *file, texsim_error *error)
{
    halves both = {0};
    both.files[is_sd(file) ? SUNSET_SD : SUNSET_HD] = *file;
    bool ok = (is_sd(file) ? describe_from_sd : describe_from_hd)(run, &both, error);
    buffer_free(&both.scratch[SUNSET_SD]);
    buffer_free(&both.scratch[SUNSET_HD]);
    buffer_free(&both.found_bytes);
    free(both.found_path);
    return ok;
}

static const inspect_kind kinds[] = {
    {"texture", "a .texture", is_sd, describe, .compares = true, .holds_textures = true},
    {"hd-stream", NULL, may_be_hd, describe, .compares = true, .name_only = true},
};

const inspect_kinds sunset_overdrive_inspect = {kinds, COUNT_OF(kinds), NULL};
