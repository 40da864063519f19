/* Usage: validator INPUT ANSWER FEEDBACK_DIR < OUTPUT
   Accepts a legal placement that is as large as the answer's. Blanks at the end of a line or of
   the output are ignored. */
#include <ctype.h>
#include "board.h"

/* The exit statuses. */
enum { ACCEPTED = 42, WRONG_ANSWER = 43 };

static const char *feedback_dir;
static int line = 1;
static const struct cell *open_cell_at[LARGEST_SIDE][LARGEST_SIDE];
static bool is_row_run_taken[MOST_RUNS];
static bool is_column_run_taken[MOST_RUNS];

static void require(bool holds, const char *fault) {
    if (holds) return;
    char path[4096];
    snprintf(path, sizeof path, "%s/judgemessage.txt", feedback_dir);
    FILE *message = fopen(path, "w");
    fprintf(message ? message : stderr, "line %d: %s\n", line, fault);
    exit(WRONG_ANSWER);
}

static int peek(void) {
    return ungetc(getchar(), stdin);
}

static int read_number(void) {
    require(isdigit(peek()), "expected a number");
    int number = getchar() - '0';
    while (number > 0 && number <= MOST_CELLS && isdigit(peek())) {
        number = 10 * number + (getchar() - '0');
    }
    require(!isdigit(peek()), "a number is too large, or has a leading zero");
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
    const struct cell *cell = open_cell_at[row - 1][col - 1];
    require(cell != NULL, "the cell is not open");
    require(!is_row_run_taken[cell->row_run], "it hits another blockhouse in its row");
    require(!is_column_run_taken[cell->column_run], "it hits another blockhouse in its column");
    is_row_run_taken[cell->row_run] = true;
    is_column_run_taken[cell->column_run] = true;
    read_line_end();
}

static int usage(void) {
    fputs("usage: validator INPUT ANSWER FEEDBACK_DIR < OUTPUT\n", stderr);
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    if (argc < 4) return usage();
    FILE *input = fopen(argv[1], "r");
    FILE *answer = fopen(argv[2], "r");
    feedback_dir = argv[3];
    int most;
    if (input == NULL || !read_board(input)) return usage();
    if (answer == NULL || fscanf(answer, "%d", &most) != 1) return usage();
    for (int at = 0; at < cell_count; at++) open_cell_at[cells[at].row][cells[at].col] = &cells[at];

    require(read_number() == most, "this is not the largest number of blockhouses");
    read_line_end();
    for (int placed = 0; placed < most; placed++) read_blockhouse();
    while (peek() != EOF) read_line_end();
    return ACCEPTED;
}
