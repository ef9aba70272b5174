/* Linked into a graded C program, so that it shows its prompts on a pipe as it would on a terminal. */
#include <stdio.h>

__attribute__((constructor)) static void behave_as_at_a_terminal(void) {
#ifdef __GLIBC__
    /* glibc flushes line-buffered output before it waits for line-buffered input. */
    setvbuf(stdin, NULL, _IOLBF, BUFSIZ);
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
#else
    setvbuf(stdout, NULL, _IONBF, 0);
#endif
}
