/* Ctrl-C, the console and the shells on Windows. */
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* Those that mean nothing special to either cmd.exe or PowerShell. */
#define PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./\\=:+"

/* What a POSIX shell reports after Ctrl-C, so that one number serves every script. */
enum { STATUS_INTERRUPTED = 130 };

/* A console handler can reach nothing but a global. */
static atomic_bool was_asked_to_stop;

/* Runs on a thread of its own. When the window is being closed, returning ends the process. */
static BOOL WINAPI on_console_event(DWORD event)
{
    (void)event;
    was_asked_to_stop = true;
    Sleep(SECONDS_TO_STOP * 1000);
    _exit(STATUS_INTERRUPTED);
}

bool system_open(void)
{
    /* Lines end as they do in the files, so `--json > a.json` gives the same bytes everywhere. */
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    SetConsoleCtrlHandler(on_console_event, TRUE);

    HANDLE screen = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode;
    return GetConsoleMode(screen, &mode) &&
           SetConsoleMode(screen, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void system_close(void)
{
    if (was_asked_to_stop)
        exit(STATUS_INTERRUPTED);
}

bool system_was_asked_to_stop(void)
{
    return was_asked_to_stop;
}

/* A console has a code page of its own, which belongs to the shell. UTF-16 goes round it. */
static bool write_to_console(HANDLE screen, const char *text)
{
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = calloc((size_t)count, sizeof *wide);
    DWORD written;
    bool ok = wide && MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count) &&
              WriteConsoleW(screen, wide, (DWORD)count - 1, &written, NULL);
    int cause = wide ? EIO : ENOMEM;
    free(wide);
    errno = cause;
    return ok;
}

bool system_write(FILE *stream, const char *text)
{
    HANDLE handle = GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
    DWORD mode;
    if (GetConsoleMode(handle, &mode))
        return write_to_console(handle, text);
    return fputs(text, stream) >= 0 && fflush(stream) == 0;
}

static bool is_ascii(const wchar_t *text)
{
    while (*text && *text < 0x80)
        text++;
    return !*text;
}

bool system_check_arguments(const cli *invocation)
{
    /* texsim.manifest asks for UTF-8, which older systems ignore. */
    if (GetACP() != CP_UTF8 && !is_ascii(GetCommandLineW()))
        return texsim_fail(invocation->error, TEXSIM_ERROR_UNSUPPORTED,
                           "names with letters outside English need Windows 10 version 1903 or "
                           "later; update Windows, or rename the folder");
    for (int i = 1; i < invocation->argc; i++) {
        const char *quote = strchr(invocation->argv[i], '"');
        if (quote && (quote[1] == '\0' || quote[1] == ' '))
            invocation->monitor->warn(
                invocation->monitor->context,
                "an argument has a quotation mark in it. Windows does this to a quoted folder that "
                "ends in a backslash, such as \"my mod\\\": leave out that backslash");
    }
    return true;
}

const char *system_program_name(void)
{
    /* PowerShell does not look for programs in the current folder. */
    return GetFileAttributesW(L"texsim.exe") != INVALID_FILE_ATTRIBUTES ? ".\\texsim" : "texsim";
}

char *system_quote(char *out, const char *word)
{
    bool is_quoted = !word[0] || word[strspn(word, PLAIN_CHARACTERS)];
    if (is_quoted)
        *out++ = '"';
    for (; *word; word++) {
        /* A quotation mark needs a backslash, and so does each backslash that leads up to one. */
        char after_backslashes = word[strspn(word, "\\")];
        if (after_backslashes == '"' || (after_backslashes == '\0' && is_quoted))
            *out++ = '\\';
        *out++ = *word;
    }
    if (is_quoted)
        *out++ = '"';
    return out;
}

bool system_owns_window(void)
{
    DWORD mode, process;
    return GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode) &&
           GetConsoleProcessList(&process, 1) == 1;
}

/* Shift and Ctrl do not count, so that the text can be selected and copied. */
static bool is_key_press(const INPUT_RECORD *record)
{
    return record->EventType == KEY_EVENT && record->Event.KeyEvent.bKeyDown &&
           record->Event.KeyEvent.uChar.UnicodeChar != 0;
}

void system_wait_for_key(void)
{
    HANDLE keyboard = GetStdHandle(STD_INPUT_HANDLE);
    INPUT_RECORD record = {0};
    DWORD count;
    while (!is_key_press(&record))
        if (!ReadConsoleInputW(keyboard, &record, 1, &count))
            return;
}
