/* The input functions that the course's programs call, under their old and new names. */
#ifndef SCORESHEET_CS50_H
#define SCORESHEET_CS50_H

#include <float.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

typedef char *string;

/* Prints the prompt among `args`, if there is one, and returns the next line or NULL. */
static inline string scoresheet_ask(va_list args)
{
    enum { longest = 1024 };
    const char *prompt = va_arg(args, const char *);
    if (prompt != NULL)
        vprintf(prompt, args);
    fflush(stdout);

    string line = calloc(longest, 1);
    int length = 0, next;
    while (line != NULL && (next = getchar()) != '\n') {
        if (next == EOF && length == 0) {
            free(line);
            return NULL;
        }
        if (next == EOF)
            break;
        if (next != '\r' && length < longest - 1)
            line[length++] = (char) next;
    }
    return line;
}

/* Asks until a line holds just what `format` reads, or the input ends. */
static inline void scoresheet_scan(const char *format, void *value, va_list args)
{
    for (;;) {
        va_list copy;
        va_copy(copy, args);
        string line = scoresheet_ask(copy);
        va_end(copy);
        if (line == NULL)
            return;
        char extra;
        int read = sscanf(line, format, value, &extra);
        free(line);
        if (read == 1)
            return;
        printf("Retry: ");
    }
}

static inline string scoresheet_string(int unused, ...)
{
    va_list args;
    va_start(args, unused);
    string line = scoresheet_ask(args);
    va_end(args);
    return line;
}

static inline string GetString(void)
{
    return scoresheet_string(0, NULL);
}

#define SCORESHEET_READER(type, name, old_name, format, at_end) \
    static inline type name(int unused, ...)                    \
    {                                                           \
        type value = at_end;                                    \
        va_list args;                                           \
        va_start(args, unused);                                 \
        scoresheet_scan(" " format " %c", &value, args);        \
        va_end(args);                                           \
        return value;                                           \
    }                                                           \
    static inline type old_name(void)                           \
    {                                                           \
        return name(0, NULL);                                   \
    }

SCORESHEET_READER(char, scoresheet_char, GetChar, "%c", CHAR_MAX)
SCORESHEET_READER(int, scoresheet_int, GetInt, "%d", INT_MAX)
SCORESHEET_READER(long long, scoresheet_long, GetLongLong, "%lld", LLONG_MAX)
SCORESHEET_READER(float, scoresheet_float, GetFloat, "%f", FLT_MAX)
SCORESHEET_READER(double, scoresheet_double, GetDouble, "%lf", DBL_MAX)

/* Macros, because some editions pass a prompt and some pass nothing. */
#define get_char(...) scoresheet_char(0, ##__VA_ARGS__, NULL)
#define get_int(...) scoresheet_int(0, ##__VA_ARGS__, NULL)
#define get_long(...) ((long) scoresheet_long(0, ##__VA_ARGS__, NULL))
#define get_long_long(...) scoresheet_long(0, ##__VA_ARGS__, NULL)
#define get_float(...) scoresheet_float(0, ##__VA_ARGS__, NULL)
#define get_double(...) scoresheet_double(0, ##__VA_ARGS__, NULL)
#define get_string(...) scoresheet_string(0, ##__VA_ARGS__, NULL)
#define eprintf(...) fprintf(stderr, __VA_ARGS__)

#endif
