/* Refusing, before any work is done, a command that would write over one of its own inputs.
 *
 * A command needs no code for this. Its inputs are its operands and the flags whose placeholder
 * stands for a path, and its outputs are the flags in OUTPUT_FLAGS. Files are compared by identity,
 * so links and other spellings of a path make no difference. */
#include "program.h"

#include <texsim/text.h>

#include <stdio.h>
#include <string.h>
#include <uv.h>

#define PATH_PLACEHOLDERS "FILE|DIR|PATH|SCENE|TRACE|PROFILE|INSTALL"
#define OUTPUT_FLAGS "out|raw|png"
#define SCENE_FILES \
    "scene.json|assets.csv|models.csv|draw_params.csv|instances.csv|textures.csv|landmarks.csv"
#define IMPORT_FILES SCENE_FILES "|missing.csv|unused_mod_files.csv"
#define SWEEP_FILES "sweep.csv|sweep.png|shard-*.csv"
#define ANY_FILE "*"

enum { PATH_SIZE = 4096 };

/* A command that is not listed may write any name, so its folder can hold none of its inputs. */
static const char *names_written_by(const cli_command *command)
{
    static const struct {
        const char *command, *names;
    } known[] = {
        {"replay", "summary.json|frames.csv|switches.csv|loads.csv|asset_totals.csv|report.html|"
                   "draw_param_totals.csv|perfetto.json|timeline.png|map.png|"
                   "ground.png|ground-*m.png|ring-*.png"},
        {"validate", "validation.json|slots.csv|distances.png"},
        {"check", "check.json|check.html|findings.csv|maps.csv|missing.csv|worst-map.png"},
        {"survey", "survey.json|places.csv|worst.csv|worst_assets.csv|survey.png|difference.png"},
        {"sweep", SWEEP_FILES},
        {"merge", "sweep.csv|sweep.png"},
        {"tune", "PartsDrawParam.csv|mass-edit.txt"},
        {"codecs", "codecs.json|codecs.csv|codecs.png"},
        {"inspect", "*.png"},
        {"import", IMPORT_FILES},
    };
    for (size_t i = 0; i < sizeof known / sizeof known[0]; i++)
        if (strncmp(command->name, known[i].command, strlen(known[i].command)) == 0)
            return known[i].names;
    return ANY_FILE;
}

typedef struct place {
    char path[PATH_SIZE];
    uv_stat_t stat; /* zeroed if nothing is there */
} place;

/* `name` has `size` bytes, and `folder` may be NULL. */
static place place_in(const char *folder, const char *name, size_t size)
{
    place p = {0};
    snprintf(p.path, sizeof p.path, "%s%s%.*s", folder ? folder : "", folder ? "/" : "", (int)size,
             name);
    uv_fs_t request;
    if (uv_fs_stat(NULL, &request, p.path, NULL) == 0)
        p.stat = request.statbuf;
    uv_fs_req_cleanup(&request);
    return p;
}

static place place_at(const char *path)
{
    return place_in(NULL, path, strlen(path));
}

/* Writing creates any missing folders, after which "new/../a" leads to "a". */
static place output_place(const char *path)
{
    char way[PATH_SIZE] = "";
    size_t used = 0, existing = 0, missing_depth = 0;
    while (*path && used < sizeof way) {
        size_t length = strcspn(path, "/\\"), step = length + (path[length] != '\0');
        bool is_up = length == 2 && strncmp(path, "..", 2) == 0;
        bool stays = length == 0 || (length == 1 && path[0] == '.');
        used += (size_t)snprintf(way + used, sizeof way - used, "%.*s", (int)step, path);
        path += step;
        if (missing_depth == 0 && (stays || place_at(way).stat.st_mode))
            existing = used;
        else if (!is_up)
            missing_depth += !stays;
        else if (missing_depth > 0 && --missing_depth == 0)
            way[used = existing] = '\0';
    }
    return place_at(*way ? way : ".");
}

static bool is_folder(const place *p)
{
    return (p->stat.st_mode & S_IFMT) == S_IFDIR;
}

static bool is_file(const place *p)
{
    return (p->stat.st_mode & S_IFMT) == S_IFREG;
}

/* The size and time tell files apart on network drives that give them all one number. */
static bool is_same(const place *a, const place *b)
{
    const uv_stat_t *x = &a->stat, *y = &b->stat;
    return x->st_dev == y->st_dev && x->st_ino == y->st_ino && x->st_size == y->st_size &&
           x->st_mtim.tv_sec == y->st_mtim.tv_sec && x->st_mtim.tv_nsec == y->st_mtim.tv_nsec;
}

/* A file that the command would replace, or a folder that it would fill. */
typedef struct target {
    const cli *invocation;
    const char *flag;
    place place;
} target;

static bool spares(const target *t, place input)
{
    if (!is_same(&t->place, &input))
        return true;
    texsim_error *error = t->invocation->error;
    texsim_fail(error, TEXSIM_ERROR_USAGE,
                "this is an input, and --%s would write over it; give another --%s", t->flag,
                t->flag);
    snprintf(error->file, sizeof error->file, "%s", input.path);
    return false;
}

static bool spares_path(const target *t, const char *path, bool is_scene)
{
    const char *name;
    size_t size;
    for (uint32_t i = 0; is_scene && (name = texsim_choice_at(SCENE_FILES, i, &size)) != NULL; i++)
        if (!spares(t, place_in(path, name, size)))
            return false;
    return spares(t, place_at(path));
}

/* The values of "device=a.json,b.json". */
static bool spares_varied(const target *t, const char *varied)
{
    for (const char *at = strchr(varied, '='); at; at = strchr(at + 1, ','))
        if (!spares(t, place_in(NULL, at + 1, strcspn(at + 1, ","))))
            return false;
    return true;
}

static bool is_output(const cli_flag *flag)
{
    return texsim_choice_find(OUTPUT_FLAGS, flag->name) != TEXSIM_NONE;
}

static bool spares_argument(const target *t, cli_argument argument)
{
    const cli_flag *flag = argument.flag;
    if (strcmp(flag->name, "vary") == 0)
        return spares_varied(t, argument.value);
    return is_output(flag) || texsim_choice_find(PATH_PLACEHOLDERS, flag->value) == TEXSIM_NONE ||
           spares_path(t, argument.value, strcmp(flag->value, "SCENE") == 0);
}

static bool spares_inputs(const target *t)
{
    const cli *invocation = t->invocation;
    for (size_t i = 0; i < invocation->operand_count; i++) {
        bool is_scene = i == 0 && strstr(invocation->command->operands, "SCENE");
        if (!spares_path(t, invocation->operands[i], is_scene))
            return false;
    }
    for (size_t i = 0; i < invocation->argument_count; i++)
        if (!spares_argument(t, invocation->arguments[i]))
            return false;
    return !invocation->device || spares(t, place_at(invocation->device));
}

static bool check_file(const target *folder, const char *name, size_t size)
{
    target file = {folder->invocation, folder->flag, place_in(folder->place.path, name, size)};
    return !is_file(&file.place) || spares_inputs(&file);
}

/* `pattern` has `size` bytes, with one star among them at `star`. */
static bool check_matches(const target *folder, const char *pattern, size_t size, const char *star)
{
    size_t head = (size_t)(star - pattern), tail = size - head - 1;
    uv_fs_t request;
    bool is_listed = uv_fs_scandir(NULL, &request, folder->place.path, 0, NULL) >= 0, ok = true;
    for (uv_dirent_t entry; is_listed && uv_fs_scandir_next(&request, &entry) == 0;) {
        size_t length = strlen(entry.name);
        if (ok && length >= head + tail && strncmp(entry.name, pattern, head) == 0 &&
            strncmp(entry.name + length - tail, star + 1, tail) == 0)
            ok = check_file(folder, entry.name, length);
    }
    uv_fs_req_cleanup(&request);
    return ok;
}

static bool check_folder(const target *folder)
{
    const char *names = names_written_by(folder->invocation->command), *name;
    if (strcmp(names, ANY_FILE) == 0 && !spares_inputs(folder))
        return false;
    size_t size;
    for (uint32_t i = 0; (name = texsim_choice_at(names, i, &size)) != NULL; i++) {
        const char *star = memchr(name, '*', size);
        if (!(star ? check_matches(folder, name, size, star) : check_file(folder, name, size)))
            return false;
    }
    return true;
}

bool overwrite_check_arguments(const cli *invocation)
{
    for (size_t i = 0; i < invocation->argument_count; i++) {
        cli_argument argument = invocation->arguments[i];
        if (!is_output(argument.flag))
            continue;
        target t = {invocation, argument.flag->name, output_place(argument.value)};
        if ((is_file(&t.place) && !spares_inputs(&t)) || (is_folder(&t.place) && !check_folder(&t)))
            return false;
    }
    return true;
}

/* Only for an output that is one file: no name written into a folder is that of a texture. */
bool overwrite_check_assets(const cli *invocation, const texsim_scene *scene)
{
    if (!cli_has(invocation, "out"))
        return true;
    target t = {invocation, "out", output_place(cli_text(invocation, "out"))};
    for (uint32_t i = 0; is_file(&t.place) && i < scene->asset_count; i++) {
        for (int level = TEXSIM_FULL; level <= TEXSIM_LOW; level++) {
            const char *file = scene->assets[i].forms[level].file;
            /* The file is relative to the root, or absolute. */
            if (file && !(spares(&t, place_in(scene->root, file, strlen(file))) &&
                          spares(&t, place_at(file))))
                return false;
        }
    }
    return true;
}
