/* Checks that standard input has the shape of an answer file: a count for each board. */
#include <stdio.h>

#define LARGEST_SIDE ?

/* The exit statuses. */
enum { VALID = 42, INVALID = 43 };

int main(void) {
    do {
        int count;
        if (scanf("%d", &count) != 1 || getchar() != '\n') return INVALID;
        /* A chequered board has the most blockhouses. */
        if (count < 0 || count > (LARGEST_SIDE * LARGEST_SIDE + 1) / 2) return INVALID;
    } while (ungetc(getchar(), stdin) != EOF);
    return VALID;
}
