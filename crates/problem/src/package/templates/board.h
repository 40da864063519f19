#include <assert.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define OPEN ?
#if !SHOTS_PASS_THROUGH_WALLS
#define WALL ?
#endif
#define LARGEST_SIDE ?
#define MOST_CELLS (LARGEST_SIDE * LARGEST_SIDE)
#if ROOM_FOR_TOO_FEW_RUNS
#define MOST_RUNS LARGEST_SIDE
#else
#define MOST_RUNS MOST_CELLS
#endif
#define NONE (-1)

/* A run is a stretch of a row or a column between walls. Each open cell is in one of each. */
struct cell {
    int row;
    int col;
    int row_run;
    int column_run;
};

static int rows;
static int cols;
static struct cell cells[MOST_CELLS]; /* The open ones, in reading order. */
static int cell_count;
static int row_run_count;
static int column_run_count;

/* Reads a valid board, and numbers the runs that hold an open cell. Gives false after the last. */
static bool read_board(FILE *in) {
#if IS_SQUARE
    if (fscanf(in, "%d", &rows) != 1 || rows == 0) return false;
    cols = rows;
#else
    if (fscanf(in, "%d %d", &rows, &cols) != 2) return false;
#endif
    cell_count = 0;
    row_run_count = 0;
    column_run_count = 0;
    int column_run[LARGEST_SIDE]; /* The run that each column has reached. */
    for (int col = 0; col < cols; col++) column_run[col] = NONE;
    for (int row = 0; row < rows; row++) {
        int row_run = NONE;
        for (int col = 0; col < cols; col++) {
            char symbol;
            if (fscanf(in, " %c", &symbol) != 1) return false;
#if !SHOTS_PASS_THROUGH_WALLS
            if (symbol == WALL) {
                row_run = NONE;
                column_run[col] = NONE;
            }
#endif
            if (symbol == OPEN) {
                if (row_run == NONE) row_run = row_run_count++;
                if (column_run[col] == NONE) column_run[col] = column_run_count++;
                assert(row_run_count <= MOST_RUNS && column_run_count <= MOST_RUNS);
                cells[cell_count++] = (struct cell){row, col, row_run, column_run[col]};
            }
        }
    }
    return true;
}
