/* What a double click on the program shows, and dropping files or folders on it. Nothing is
 * written to disk. */
#include "program.h"
#include "system.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { PATH_SIZE = 4096 };

/* 0 if nothing is there. */
static uint64_t type_of(const char *path)
{
    uv_fs_t request;
    bool exists = uv_fs_stat(NULL, &request, path, NULL) == 0;
    uint64_t type = exists ? request.statbuf.st_mode & S_IFMT : 0;
    uv_fs_req_cleanup(&request);
    return type;
}

static bool is_scene(const char *path)
{
    char manifest[PATH_SIZE];
    snprintf(manifest, sizeof manifest, "%s/scene.json", path);
    return type_of(manifest) != 0;
}

static bool is_mod_profile(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && (strcmp(extension, ".me3") == 0 || strcmp(extension, ".toml") == 0);
}

bool desktop_started(int argc, char **argv)
{
    /* A dropped path is absolute, which tells it from a command that shares a folder's name. */
    for (int i = 1; i < argc; i++)
        if (!strpbrk(argv[i], "/\\") || !type_of(argv[i]))
            return false;
    return system_owns_window();
}

static bool suggest_check(const cli *invocation, const char *flag, const char *path)
{
    char *quoted = cli_quoted(invocation, path);
    bool ok = quoted && cli_printf(invocation,
                                   "\nTo check this as a mod for Elden Ring, where GAME is the "
                                   "folder of the unpacked game:\n  texsim check GAME --%s %s\n",
                                   flag, quoted);
    free(quoted);
    return ok;
}

static cli_status show_dropped(const cli *invocation, console *screen, char *path)
{
    if (is_mod_profile(path))
        return suggest_check(invocation, "profile", path) ? CLI_DONE : CLI_FAILED;
    char *words[] = {invocation->argv[0], is_scene(path) ? "survey" : "inspect", path, NULL};
    cli_status status = program_run(screen, 3, words);
    if (type_of(path) == S_IFDIR && !is_scene(path) && !suggest_check(invocation, "mod", path))
        return CLI_FAILED;
    return status;
}

cli_status desktop_run(console *screen, int argc, char **argv)
{
    texsim_error error = {0};
    cli invocation = {.argc = argc, .argv = argv, .monitor = &screen->monitor, .error = &error};
    cli_status worst = argc > 1 || help_print_overview(&invocation) ? CLI_DONE : CLI_FAILED;
    for (int i = 1; i < argc && !system_was_asked_to_stop(); i++) {
        cli_status status = show_dropped(&invocation, screen, argv[i]);
        worst = status > worst ? status : worst;
    }
    if (!system_was_asked_to_stop() &&
        cli_printf(
            &invocation,
            "\ntexsim runs from a command prompt. To get one, open the folder of texsim.exe, "
            "type cmd in\nthe address bar, and press Enter. Then type: texsim demo\n"
            "To see what a texture or a mod folder holds, drop it on texsim.exe.\n\n"
            "Press a key to close this window.\n"))
        system_wait_for_key();
    return worst;
}
