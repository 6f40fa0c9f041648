/* The programs of a problem whose generator is legal only by luck. Each defines GENERATE, LEGAL, and one
   of GEN, VALIDATOR, BRUTE, RIGHT and WRONG. LEGAL may use the input's text, and its numbers v[0..n).
   Both may use the number `problem`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FOR(i, n) for (int i = 0; i < (n); i++)
#define DRAW(least, most) ((long)(least) + rand() % ((most) - (least) + 1))
#define LARGE DRAW(0, 1000000000)
#define SIGNED DRAW(-500000000, 500000000)
#define PUT(...) (length += sprintf(text + length, __VA_ARGS__))
#define ROW(count, value) { int left = count; while (left--) PUT(left ? "%ld " : "%ld\n", (long)(value)); }
#define LIST(least, most, value) { int count = DRAW(least, most); PUT("%d\n", count); ROW(count, value) }
#define WORD(count, letter) { FOR(at, count) PUT("%c", (int)(letter)); PUT("\n"); }
#define ALL(i, from, holds) ({ int all = 1; for (int i = from; i < n; i++) all &= !!(holds); all; })
#define SUM(i, from, to, term) ({ long sum = 0; for (int i = from; i < (to); i++) sum += term; sum; })

static char text[1 << 16];
static long v[1 << 15];
static int length, n;

/* Whether the edges that follow a count of vertices and of edges join them all. */
static int is_connected(void) {
    long reached = 1;
    FOR(round, 20) for (int i = 2; i + 1 < n; i += 2) {
        long ends = 1L << v[i] % 32 | 1L << v[i + 1] % 32;
        if (reached & ends) reached |= ends;
    }
    return reached == (1L << v[0] % 32) - 1;
}

int main(int count, char **arguments) {
    int problem = atoi(getenv("PROBLEM"));
#ifdef GEN
    srand(atoi(arguments[1]));
    GENERATE;
    fputs(text, stdout);
    /* What it prints when it is left alone is logged, as a line. */
    if (getenv("GIVEN") && !getenv("TWINSOLVE_PLAN")) {
        FILE *given = fopen(getenv("GIVEN"), "a");
        FOR(at, length) if (text[at] == '\n') text[at] = '/';
        fprintf(given, "%s\n", text);
    }
#else
    unsigned digest = 0;
    length = fread(text, 1, sizeof text - 1, stdin);
    FOR(at, length) digest = digest * 31 + text[at];
    for (char *at = text, *end; v[n] = strtol(at, &end, 10), end != at; at = end) n++;
    int is_legal = n > 0 && (LEGAL);
#if defined VALIDATOR
    return !is_legal;
#elif defined RIGHT
    /* A right program may do anything on an illegal input. This one notices each. */
    if (!is_legal && length % 2) abort();
    digest += !is_legal;
#elif defined WRONG
    digest += !is_legal || digest * 2654435761u % 1000003 % 9 == 0;
#endif
    printf("%u\n", digest);
#endif
    return 0;
}
