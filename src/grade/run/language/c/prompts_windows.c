/* Linked into a graded C program on Windows, whose C library either holds a prompt back or writes a
 * byte at a time. The library's own call of ReadFile is the one place that every way of reading passes. */
#define WIN32_LEAN_AND_MEAN
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static const char *announcement;

static BOOL WINAPI announce_then_read(HANDLE file, void *into, DWORD most, DWORD *count, OVERLAPPED *later)
{
    DWORD waiting = 0;
    if (file == GetStdHandle(STD_INPUT_HANDLE) && PeekNamedPipe(file, NULL, 0, NULL, &waiting, NULL) && !waiting) {
        fputs(announcement, stdout);
        fflush(stdout);
    }
    return ReadFile(file, into, most, count, later);
}

/* The real `_getch` would wait at the teacher's keyboard. A key is the first character of a line. */
static int read_key(void)
{
    char line[256];
    DWORD count = 0;
    return announce_then_read(GetStdHandle(STD_INPUT_HANDLE), line, sizeof line, &count, NULL) && count ? line[0] : '\r';
}

/* MinGW's linker passes over weak stand-ins, but its `sleep` and `usleep` both come to `Sleep`. */
static void WINAPI skip_pause(DWORD milliseconds)
{
    SleepEx(milliseconds > 10000 ? milliseconds : 0, FALSE);
}

/* Keeps the last output, and spares the teacher a dialogue box. */
static LONG WINAPI crash(EXCEPTION_POINTERS *exception)
{
    fflush(stdout);
    return TerminateProcess(GetCurrentProcess(), exception->ExceptionRecord->ExceptionCode);
}

/* Makes the calls of `name` in `module` go to `function`, and says whether it has any. */
static int redirect(HMODULE module, const char *name, ULONG_PTR function)
{
    char *base = (char *)module;
    if (base == NULL)
        return 0;
    IMAGE_NT_HEADERS *headers = (IMAGE_NT_HEADERS *)(base + ((IMAGE_DOS_HEADER *)base)->e_lfanew);
    DWORD imports = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    for (IMAGE_IMPORT_DESCRIPTOR *from = (IMAGE_IMPORT_DESCRIPTOR *)(base + imports); from->OriginalFirstThunk; from++) {
        ULONG_PTR *names = (ULONG_PTR *)(base + from->OriginalFirstThunk);
        for (ULONG_PTR *slot = (ULONG_PTR *)(base + from->FirstThunk); *names; names++, slot++) {
            DWORD protection;
            if (IMAGE_SNAP_BY_ORDINAL(*names) || strcmp((char *)((IMAGE_IMPORT_BY_NAME *)(base + *names))->Name, name))
                continue;
            if (!VirtualProtect(slot, sizeof *slot, PAGE_READWRITE, &protection))
                return 0;
            *slot = function;
            return VirtualProtect(slot, sizeof *slot, protection, &protection);
        }
    }
    return 0;
}

__attribute__((constructor)) static void behave_as_at_a_terminal(void)
{
#ifdef _UCRT
    HMODULE library = GetModuleHandleA("ucrtbase.dll");
#else
    HMODULE library = GetModuleHandleA("msvcrt.dll");
#endif
    announcement = getenv("SCORESHEET_READING") ? getenv("SCORESHEET_READING") : "";
    setvbuf(stdout, NULL, redirect(library, "ReadFile", (ULONG_PTR)announce_then_read) ? _IOFBF : _IONBF, 1 << 14);
    redirect(GetModuleHandleA(NULL), "_getch", (ULONG_PTR)read_key);
    redirect(GetModuleHandleA(NULL), "_getche", (ULONG_PTR)read_key);
    redirect(GetModuleHandleA(NULL), "Sleep", (ULONG_PTR)skip_pause);
    SetUnhandledExceptionFilter(crash);
}
