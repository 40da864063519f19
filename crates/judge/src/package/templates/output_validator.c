/* Usage: validator INPUT ANSWER FEEDBACK_DIR < OUTPUT
   Exits with 42 if the output is a legal placement as large as the answer's, or 43. Blanks at the
   end of a line or of the output are ignored. */
#include "board.h"

static const char *feedback_dir;
static int line = 1, cell_number[LARGEST_SIDE][LARGEST_SIDE];
static char is_row_run_taken[MOST_RUNS], is_column_run_taken[MOST_RUNS];

static void require(int holds, const char *fault) {
    if (holds) return;
    char path[4096];
    snprintf(path, sizeof path, "%s/judgemessage.txt", feedback_dir);
    FILE *message = fopen(path, "w");
    fprintf(message ? message : stderr, "line %d: %s\n", line, fault);
    exit(43);
}

static int peek(void) { return ungetc(getchar(), stdin); }

static int is_digit(int symbol) { return symbol >= '0' && symbol <= '9'; }

static int read_number(void) {
    require(is_digit(peek()), "expected a number");
    int number = getchar() - '0';
    while (number > 0 && number <= MOST_CELLS && is_digit(peek()))
        number = 10 * number + getchar() - '0';
    require(!is_digit(peek()), "a number is too large, or has a leading zero");
    return number;
}

static void read_line_end(void) {
    while (peek() == ' ' || peek() == '\t' || peek() == '\r' || peek() == '\f') getchar();
    require(peek() == EOF || getchar() == '\n', "expected the end of the line");
    line++;
}

static void read_blockhouse(void) {
    int row = read_number();
    require(getchar() == ' ', "expected a space");
    int col = read_number();
    require(row >= 1 && row <= rows && col >= 1 && col <= cols, "the cell is off the board");
    int at = cell_number[row - 1][col - 1] - 1;
    require(at >= 0, "the cell is not open");
    require(!is_row_run_taken[cell[at].row_run]++, "it hits another blockhouse in its row");
    require(!is_column_run_taken[cell[at].column_run]++, "it hits another blockhouse in its column");
    read_line_end();
}

int main(int count, char **arguments) {
    FILE *input = count > 3 ? fopen(arguments[1], "r") : NULL;
    FILE *answer = count > 3 ? fopen(arguments[2], "r") : NULL;
    int most;
    if (!input || !answer || !read_board(input) || fscanf(answer, "%d", &most) != 1) {
        fputs("usage: validator INPUT ANSWER FEEDBACK_DIR < OUTPUT\n", stderr);
        return 1;
    }
    feedback_dir = arguments[3];
    for (int at = 0; at < cells; at++) cell_number[cell[at].row][cell[at].col] = at + 1;
    require(read_number() == most, "this is not the largest number of blockhouses");
    read_line_end();
    while (most--) read_blockhouse();
    while (peek() != EOF) read_line_end();
    return 42;
}
