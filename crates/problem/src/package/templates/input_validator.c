/* Holds standard input to the letter of the statement. */
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define OPEN ?
#define WALL ?
#if HAS_PITS
#define PIT ?
#endif
#define LARGEST_SIDE ?
#if BEGINS_WITH_COUNT || GOES_ON_TO_THE_END || ENDS_WITH_ZERO
#define MOST_BOARDS ?
#endif

/* The exit statuses. */
enum { VALID = 42, INVALID = 43 };

static long line = 1;

static void require(bool holds, const char *expected) {
    if (holds) return;
    fprintf(stderr, "line %ld: expected %s\n", line, expected);
    exit(INVALID);
}

static int peek(void) {
    return ungetc(getchar(), stdin);
}

static void read_line_end(void) {
    require(getchar() == '\n', "the end of the line, as a line feed alone");
    line++;
}

static int read_number(int most) {
    require(isdigit(peek()) && peek() != '0', "a number above 0, with no sign or leading zero");
    int number = 0;
    while (isdigit(peek())) {
        number = 10 * number + (getchar() - '0');
        require(number <= most, "a number within the statement's bounds");
    }
    return number;
}

static void read_board(void) {
    int rows = read_number(LARGEST_SIDE);
#if IS_SQUARE
    int cols = rows;
#else
    require(getchar() == ' ', "a space");
    int cols = read_number(LARGEST_SIDE);
#endif
    read_line_end();
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
#if IS_SPACED
            if (col > 0) require(getchar() == ' ', "a space");
#endif
            int symbol = getchar();
#if HAS_PITS
            require(symbol == OPEN || symbol == WALL || symbol == PIT, "a cell");
#else
            require(symbol == OPEN || symbol == WALL, "a cell");
#endif
        }
        read_line_end();
    }
}

int main(void) {
#if BEGINS_WITH_COUNT
    int boards = read_number(MOST_BOARDS);
    read_line_end();
    for (int board = 0; board < boards; board++) read_board();
#else
    read_board();
#endif
#if GOES_ON_TO_THE_END
    for (int boards = 1; boards < MOST_BOARDS && peek() != EOF; boards++) read_board();
#endif
#if ENDS_WITH_ZERO
    for (int boards = 1; boards < MOST_BOARDS && peek() != '0'; boards++) read_board();
    require(getchar() == '0', "0, after as many boards as the statement allows");
    read_line_end();
#endif
    require(getchar() == EOF, "the end of the file");
    return VALID;
}
