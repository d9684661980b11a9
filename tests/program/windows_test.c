/* What only Windows has: drives, open files, its console, and the desktop. */
#define NTDDI_VERSION NTDDI_WIN10_RS5 /* the first with a pseudo-console */
#include <windows.h>

#include "base/array.h"
#include "commands/demo/world.h"
#include "io/file.h"
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"
#include "texsim/explain.h"

#include <stdlib.h>
#include <string.h>

#define SCENE source_path("traces/elden-ring/scene")
#define TRACE source_path("traces/elden-ring/trace.csv")
#define INSTALL scratch_path("world/install")

static int make_inputs(void **state)
{
    (void)state;
    texsim_error error;
    assert_ok(demo_write("elden-ring", scratch_path("world"), NULL, &error), &error);
    return 0;
}

static const wchar_t *wide(const char *text)
{
    static wchar_t converted[4096];
    assert_true(MultiByteToWideChar(CP_UTF8, 0, text, -1, converted, COUNT_OF(converted)) > 0);
    return converted;
}

TEST(the_member_near_outlives_windows_h)
{
    texsim_vec3 NEAR point = {1, 2, 3};
    texsim_question question = {.near = &point};
    assert_near(question.near->y, 2, 0);
}

TEST(names_of_any_language_arrive_whole_and_lines_end_as_in_the_files)
{
    const char *folder = scratch_path("caf\xC3\xA9 \xC3\xBC \xE6\x97\xA5\xE6\x9C\xAC");
    program_result result =
        RUN_TEXSIM("replay", SCENE, TRACE, "--fps", "1", "--json", "--out", folder);
    assert_status(result, 0);
    assert_string_equal(result.out, read_text(test_text("%s/summary.json", folder)));
    assert_null(strchr(result.out, '\r'));
}

TEST(a_pattern_is_not_expanded_into_file_names)
{
    scratch_write_text("starred/a.dds", "");
    assert_contains(RUN_TEXSIM_IN(scratch_path("starred"), "inspect", "*.dds").err, "*.dds: ");
}

TEST(a_command_is_quoted_as_windows_reads_it)
{
    program_result result = RUN_TEXSIM_IN(scratch_path(""), "replay", SCENE, TRACE, "--fps", "1",
                                          "--json", "--out", "it's a\\run\\");
    /* In JSON, so each backslash is doubled. */
    assert_contains(result.out, "--json --out \\\"it's a\\\\run\\\\\\\\\\\"\"");
    assert_contains(RUN_TEXSIM("inspect", "my mod\" --json").err, "leave out that backslash");
}

TEST(a_scene_has_slashes_and_finds_a_mod_on_another_drive)
{
    const char *package = "asset/aet/aet210/aet210_030.tpf.dcx";
    scratch_write(test_text("drive/mod/%s", package),
                  read_bytes(test_text("%s/%s", INSTALL, package)));
    /* Wine maps Z: to the root of Linux, and tells where C: is in it. */
    const char *mod =
        test_text("Z:%s/drive_c%s", getenv("WINEPREFIX"), scratch_path("drive/mod") + strlen("C:"));
    const char *scene = scratch_path("drive\\scene");
    assert_status(
        RUN_TEXSIM("import", "elden-ring", INSTALL, "--map", "m*", "--mod", mod, "--out", scene),
        0);
    assert_contains(read_text(test_text("%s/scene.json", scene)), "\"../../world/install\"");
    const char *assets = read_text(test_text("%s/assets.csv", scene));
    assert_contains(assets, ",Z:/");
    assert_null(strchr(assets, '\\'));
    program_result result =
        RUN_TEXSIM("replay", scene, scratch_path("world/trace.csv"), "--fps", "1", "--json");
    assert_contains(result.out, "\"failed_files\": 0,");
    assert_null(strstr(result.err, "never met"));
}

TEST(paths_may_pass_260_characters)
{
    const char *folder = scratch_path(test_text("%0120d/%0120d/%0120d", 1, 2, 3));
    assert_status(RUN_TEXSIM("import", "elden-ring", INSTALL, "--map", "m10_*", "--out", folder),
                  0);
    assert_status(RUN_TEXSIM("replay", folder, TRACE, "--fps", "1", "--out", folder), 0);
    assert_status(RUN_TEXSIM("diff", folder, folder), 0);
    assert_contains(RUN_TEXSIM("inspect", test_text("%s/none", folder)).err, "turn on long paths");
}

/* As a spreadsheet holds its file: others may read it, and nothing else. */
static HANDLE hold_open(const char *path)
{
    HANDLE file = CreateFileW(wide(path), GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ, NULL,
                              OPEN_EXISTING, 0, NULL);
    assert_true(file != INVALID_HANDLE_VALUE);
    return file;
}

TEST(an_output_that_is_open_elsewhere_keeps_the_last_result)
{
    const char *run = scratch_path("held"), *summary = scratch_path("held/summary.json");
    assert_status(RUN_TEXSIM("replay", SCENE, TRACE, "--fps", "1", "--out", run), 0);
    const char *before = read_text(summary);
    HANDLE file = hold_open(scratch_path("held/frames.csv"));
    program_result result = RUN_TEXSIM("replay", SCENE, TRACE, "--fps", "2", "--out", run);
    program_result lone =
        RUN_TEXSIM("import", "trace", TRACE, "--out", scratch_path("held/frames.csv"));
    CloseHandle(file);
    assert_status(result, 2);
    assert_contains(result.err, "frames.csv: cannot replace");
    assert_contains(result.err, "close any program that has it open");
    assert_string_equal(read_text(summary), before);
    assert_status(lone, 2);
    assert_contains(lone.err, "close any program that has it open");
}

TEST(an_input_may_be_open_elsewhere)
{
    const char *trace = scratch_write("open.csv", read_bytes(TRACE));
    HANDLE file = hold_open(trace);
    program_result result = RUN_TEXSIM("replay", SCENE, trace, "--fps", "1");
    CloseHandle(file);
    assert_status(result, 0);
}

/* The program alone in a console, as the desktop starts it. */
typedef struct window {
    HPCON console;
    HANDLE keyboard, screen, process;
    const char *shown;
} window;

enum { PATIENCE_MS = 60000, POLL_MS = 10 };

/* Wine does not make a pseudo-console the standard streams of a new process. So this suite starts
 * itself there, to open the console, hand it to the command in this variable, and leave. */
#define LAUNCH_VARIABLE L"TEXSIM_TEST_LAUNCH"

/* Nor does it turn a typed Ctrl-C into the event, so the launcher sends that when asked. */
static HANDLE ctrl_c_request(void)
{
    return CreateEventW(NULL, FALSE, FALSE, L"texsim-test-ctrl-c");
}

static int launch(wchar_t *command)
{
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    DWORD access = GENERIC_READ | GENERIC_WRITE, share = FILE_SHARE_READ | FILE_SHARE_WRITE;
    STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    start.hStdInput = CreateFileW(L"CONIN$", access, share, &inherited, OPEN_EXISTING, 0, NULL);
    start.hStdOutput = CreateFileW(L"CONOUT$", access, share, &inherited, OPEN_EXISTING, 0, NULL);
    start.hStdError = start.hStdOutput;
    PROCESS_INFORMATION started;
    if (!CreateProcessW(NULL, command, NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL, &start,
                        &started))
        return -1;
    FreeConsole();
    ResumeThread(started.hThread);
    const HANDLE awaited[] = {started.hProcess, ctrl_c_request()};
    if (WaitForMultipleObjects(2, awaited, FALSE, INFINITE) != WAIT_OBJECT_0) {
        AttachConsole(started.dwProcessId);
        SetConsoleCtrlHandler(NULL, TRUE);
        GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    }
    WaitForSingleObject(started.hProcess, INFINITE);
    DWORD status;
    return GetExitCodeProcess(started.hProcess, &status) ? (int)status : -1;
}

static window window_open(const char *arguments)
{
    window w = {.shown = ""};
    HANDLE input = NULL, output = NULL;
    assert_true(CreatePipe(&input, &w.keyboard, NULL, 0) &&
                CreatePipe(&w.screen, &output, NULL, 0));
    assert_int_equal(CreatePseudoConsole((COORD){250, 200}, input, output, 0, &w.console), S_OK);
    CloseHandle(input);
    CloseHandle(output);

    void *attributes[32];
    SIZE_T size = sizeof attributes;
    STARTUPINFOEXW start = {.StartupInfo.cb = sizeof start, .lpAttributeList = (void *)attributes};
    assert_true(InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size));
    assert_true(UpdateProcThreadAttribute(start.lpAttributeList, 0,
                                          PROC_THREAD_ATTRIBUTE_PSEUDOCONSOLE, w.console,
                                          sizeof w.console, NULL, NULL));
    PROCESS_INFORMATION started;
    const char *command = test_text("\"%s\" %s", texsim_program(), arguments);
    assert_true(SetEnvironmentVariableW(LAUNCH_VARIABLE, wide(command)));
    wchar_t *line = GetCommandLineW();
    assert_true(CreateProcessW(NULL, line, NULL, NULL, FALSE, EXTENDED_STARTUPINFO_PRESENT, NULL,
                               NULL, &start.StartupInfo, &started));
    CloseHandle(started.hThread);
    w.process = started.hProcess;
    return w;
}

static void window_read(window *w)
{
    char text[4096];
    DWORD size;
    if (PeekNamedPipe(w->screen, NULL, 0, NULL, &size, NULL) && size > 0 &&
        ReadFile(w->screen, text, sizeof text, &size, NULL))
        w->shown = test_text("%s%.*s", w->shown, (int)size, text);
    else
        Sleep(POLL_MS);
}

/* A console may draw a space by moving the cursor, so this takes one word. */
static void window_await(window *w, const char *word)
{
    for (int waited = 0; waited < PATIENCE_MS && !strstr(w->shown, word); waited += POLL_MS)
        window_read(w);
    assert_contains(w->shown, word);
}

static bool window_has_ended(const window *w, DWORD milliseconds)
{
    return WaitForSingleObject(w->process, milliseconds) == WAIT_OBJECT_0;
}

/* Types `keys`, and returns the exit status. */
static DWORD window_finish(window *w, const char *keys)
{
    DWORD status;
    assert_true(!*keys || WriteFile(w->keyboard, keys, (DWORD)strlen(keys), &status, NULL));
    for (int waited = 0; waited < PATIENCE_MS && !window_has_ended(w, 0); waited += POLL_MS)
        window_read(w);
    assert_true(GetExitCodeProcess(w->process, &status));
    CloseHandle(w->process);
    CloseHandle(w->keyboard);
    CloseHandle(w->screen);
    ClosePseudoConsole(w->console);
    return status;
}

static void expect_from_desktop(const char *dropped, const char *word, DWORD status)
{
    window w = window_open(dropped ? test_text("\"%s\"", dropped) : "");
    window_await(&w, "window.");
    assert_contains(w.shown, word);
    assert_false(window_has_ended(&w, 100));
    assert_int_equal(window_finish(&w, "x"), status);
}

TEST(a_double_click_or_a_drop_shows_something_and_waits_for_a_key)
{
    expect_from_desktop(NULL, "calibrate", 0);
    expect_from_desktop(test_text("%s/asset/aet/aet210/aet210_030.tpf.dcx", INSTALL), "BC1", 0);
    expect_from_desktop(test_text("%s/asset", INSTALL), "--mod", 0);
    expect_from_desktop(SCENE, "places", 0);
    expect_from_desktop(scratch_write_text("mods.me3", ""), "--profile", 0);
    expect_from_desktop(scratch_write_text("caf\xC3\xA9.txt", "text"), "caf\xC3\xA9.txt:", 2);
}

TEST(a_command_in_its_own_window_does_not_wait)
{
    window w = window_open("--version");
    assert_int_equal(window_finish(&w, ""), 0);
}

TEST(progress_is_shown_and_ctrl_c_stops_cleanly)
{
    const char *run = scratch_path("interrupted");
    window w =
        window_open(test_text("replay \"%s\" \"%s\" --clock live --out \"%s\"", SCENE, TRACE, run));
    window_await(&w, "replaying:");
    assert_true(SetEvent(ctrl_c_request()));
    assert_int_equal(window_finish(&w, ""), 130);
    assert_int_equal(file_examine(run).kind, FILE_ABSENT);
}

int main(void)
{
    wchar_t command[4096];
    if (GetEnvironmentVariableW(LAUNCH_VARIABLE, command, COUNT_OF(command)))
        return launch(command);

    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_member_near_outlives_windows_h),
        cmocka_unit_test(names_of_any_language_arrive_whole_and_lines_end_as_in_the_files),
        cmocka_unit_test(a_pattern_is_not_expanded_into_file_names),
        cmocka_unit_test(a_command_is_quoted_as_windows_reads_it),
        cmocka_unit_test(a_scene_has_slashes_and_finds_a_mod_on_another_drive),
        cmocka_unit_test(paths_may_pass_260_characters),
        cmocka_unit_test(an_output_that_is_open_elsewhere_keeps_the_last_result),
        cmocka_unit_test(an_input_may_be_open_elsewhere),
        cmocka_unit_test(a_double_click_or_a_drop_shows_something_and_waits_for_a_key),
        cmocka_unit_test(a_command_in_its_own_window_does_not_wait),
        cmocka_unit_test(progress_is_shown_and_ctrl_c_stops_cleanly),
    };
    return cmocka_run_group_tests(tests, make_inputs, NULL);
}
