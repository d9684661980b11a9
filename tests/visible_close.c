/* Showing the thread sanitiser the descriptors that libuv closes.
 *
 * libuv closes with syscall(SYS_close), which the sanitiser does not watch: when another thread is
 * then given the same number, it reports a race. Standing in for syscall() mends its view, where a
 * suppression would also hide true races on descriptors. */
#include <dlfcn.h>
#include <stdarg.h>
#include <stddef.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 6 };

long watched_syscall(long number, ...) __asm__("syscall");

long watched_syscall(long number, ...)
{
    long words[MOST_ARGUMENTS];
    va_list arguments;
    va_start(arguments, number);
    for (size_t i = 0; i < MOST_ARGUMENTS; i++)
        words[i] = va_arg(arguments, long);
    va_end(arguments);
    if (number == SYS_close)
        return close((int)words[0]);

    union {
        void *symbol;
        long (*call)(long number, ...);
    } real = {dlsym(RTLD_NEXT, "syscall")};
    return real.call(number, words[0], words[1], words[2], words[3], words[4], words[5]);
}
