/* Stands in for the C library's clock. Sleeps end at once, and the time is what the grader wrote in
 * a file, so that a start seeded from it differs from run to run but not from marking to marking. */
#include <stdio.h>
#include <sys/time.h>
#include <time.h>

/* Named only for the linker, since systems declare these differently. A program's own one wins. */
#define QUOTED(text) #text
#define SYMBOL(prefix, name) QUOTED(prefix) #name
#define STAND_IN(type, name, parameters)                                                          \
    __attribute__((weak)) type scoresheet_##name parameters                                       \
        __asm__(SYMBOL(__USER_LABEL_PREFIX__, name));                                             \
    type scoresheet_##name parameters

STAND_IN(int, sleep, (void)) { return 0; }
STAND_IN(int, usleep, (void)) { return 0; }
STAND_IN(int, nanosleep, (void)) { return 0; }

#ifndef _WIN32
enum { MILLION = 1000000 };

/* Each reading takes a millisecond, so that a loop which waits for the clock ends. */
static long long microseconds(void)
{
    static long long now;
    FILE *file = now == 0 ? fopen("scoresheet-clock", "r") : NULL;
    if (file != NULL) {
        fscanf(file, "%lld", &now);
        fclose(file);
    }
    return now += 1000;
}

STAND_IN(time_t, time, (time_t *copy))
{
    time_t now = microseconds() / MILLION;
    return copy != NULL ? *copy = now : now;
}

STAND_IN(clock_t, clock, (void))
{
    static long long origin;
    long long now = microseconds();
    if (origin == 0)
        origin = now - now % MILLION;
    return (now - origin) * CLOCKS_PER_SEC / MILLION;
}

STAND_IN(int, gettimeofday, (struct timeval *time))
{
    long long now = microseconds();
    *time = (struct timeval){.tv_sec = now / MILLION, .tv_usec = now % MILLION};
    return 0;
}

STAND_IN(int, clock_gettime, (int which, struct timespec *time))
{
    long long now = microseconds();
    *time = (struct timespec){.tv_sec = now / MILLION, .tv_nsec = now % MILLION * 1000};
    return 0;
}
#endif
