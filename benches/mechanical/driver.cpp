// Runs the Solution in SOLUTION on lines of "cells answer", and prints the number of the first that it fails.
// Arguments: the milliseconds of processor time for one case, and for all. It prints 0 if none failed in that time.
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include SOLUTION

static int run(long for_one, long for_all, volatile long *number) {
    const itimerval limit = {{0, 0}, {for_one / 1000, for_one % 1000 * 1000}};
    char cells[128] = {};
    int answer;
    while (scanf("%127s %d", cells, &answer) == 2 && clock() / (CLOCKS_PER_SEC / 1000) < for_all) {
        *number = *number + 1;
        setitimer(ITIMER_PROF, &limit, nullptr);
        Solution *solution = new Solution();
        if (solution->solve(cells) != answer)
            return 1;
        delete solution;
    }
    return 0;
}

int main(int, char **arguments) {
    // Shared, so that it outlives a crash.
    void *page = mmap(nullptr, sizeof(long), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    long *number = static_cast<long *>(page);
    if (fork() == 0)
        return run(atol(arguments[1]), atol(arguments[2]), number);
    int status = 0;
    if (wait(&status) < 0)
        return 2;
    printf("%ld\n", status == 0 ? 0 : *number);
}
