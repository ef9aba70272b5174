/* Stands in for the few calls with which a console program pauses, beeps and chooses colours. */
#ifdef _WIN32
#include_next <windows.h>
#define Sleep(milliseconds) ((void)0)
#define Beep(pitch, milliseconds) ((void)0)
#elif !defined(SCORESHEET_WINDOWS_H)
#define SCORESHEET_WINDOWS_H
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef void *HANDLE;
typedef unsigned short WORD;
enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };

#define GetStdHandle(which) ((HANDLE)0)
#define Sleep(milliseconds) ((void)0)
#define Beep(pitch, milliseconds) ((void)0)
#define SetConsoleTextAttribute(handle, colour) ((void)0)
#define SetConsoleTitle(title) ((void)0)
#define SetConsoleCP(page) ((void)0)
#define SetConsoleOutputCP(page) ((void)0)
#endif
