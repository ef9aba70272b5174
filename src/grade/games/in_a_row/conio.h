/* Stands in for the header of DOS and Windows. A key is the first character of a line. */
#ifndef SCORESHEET_CONIO_H
#define SCORESHEET_CONIO_H
#include <stdio.h>
#include <unistd.h>

/* Read past `stdin`'s buffer, as the real one is, which may still hold the end of a line. */
static inline int getch(void)
{
    char line[256];
    fflush(stdout);
    return read(0, line, sizeof line) > 0 && line[0] != '\n' ? line[0] : '\r';
}

#define _getch getch
#define getche getch
#define _getche getch
#define clrscr() ((void)0)
#endif
