/* Usage: validator INPUT ANSWER FEEDBACK_DIR < OUTPUT
   Accepts the answer's very words, with any blanks between them. Letter case counts. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The exit statuses. */
enum { ACCEPTED = 42, WRONG_ANSWER = 43 };

int main(int argc, char **argv) {
    FILE *answer = argc < 4 ? NULL : fopen(argv[2], "r");
    if (answer == NULL) {
        fputs("usage: validator INPUT ANSWER FEEDBACK_DIR < OUTPUT\n", stderr);
        return EXIT_FAILURE;
    }
    for (;;) {
        /* Every word of an answer is far shorter. */
        char expected[32] = "";
        char actual[32] = "";
        int start, end;
        bool has_ended = fscanf(answer, "%31s", expected) != 1;
        if (scanf(" %n%31s%n", &start, actual, &end) != 1) return has_ended ? ACCEPTED : WRONG_ANSWER;
        /* A zero byte would hide the rest of a word from `strcmp`. */
        if (end - start != (int)strlen(expected)) return WRONG_ANSWER;
        if (strcmp(actual, expected) != 0) return WRONG_ANSWER;
    }
}
