/* Holds standard input to the letter of the statement. Exits with 42 if it is valid, or 43. */
#include <stdio.h>
#include <stdlib.h>

#include "format.h"

static long line = 1;

static void require(int holds, const char *expected) {
    if (holds) return;
    fprintf(stderr, "line %ld: expected %s\n", line, expected);
    exit(43);
}

static int peek(void) { return ungetc(getchar(), stdin); }

static void read_space(void) { require(getchar() == ' ', "a space"); }

static void read_line_end(void) {
    require(getchar() == '\n', "the end of the line, as a line feed alone");
    line++;
}

static int read_number(int most) {
    require(peek() >= '1' && peek() <= '9', "a number above 0, with no sign or leading zero");
    int number = 0;
    while (peek() >= '0' && peek() <= '9') {
        number = 10 * number + getchar() - '0';
        require(number <= most, "a number within the statement's bounds");
    }
    return number;
}

static void read_board(void) {
    int rows = read_number(LARGEST_SIDE), cols = rows;
    if (!IS_SQUARE) read_space(), cols = read_number(LARGEST_SIDE);
    read_line_end();
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            if (IS_SPACED && col > 0) read_space();
            int symbol = getchar();
            require(symbol == OPEN || symbol == WALL || (PIT != 0 && symbol == PIT), "a cell");
        }
        read_line_end();
    }
}

int main(void) {
    int boards = MOST_BOARDS;
    if (BEGINS_WITH_COUNT) boards = read_number(MOST_BOARDS), read_line_end();
    do read_board();
    while (MOST_BOARDS != 0 ? --boards > 0 : peek() != (ENDS_WITH_ZERO ? '0' : EOF));
    if (ENDS_WITH_ZERO) getchar(), read_line_end();
    require(getchar() == EOF, "the end of the file");
    return 42;
}
