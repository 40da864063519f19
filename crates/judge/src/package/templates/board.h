#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "format.h"

enum { MOST_CELLS = LARGEST_SIDE * LARGEST_SIDE, MOST_RUNS = MOST_CELLS };

/* The open cells, in reading order. A run is a stretch of a row or a column between walls. */
static struct { int row, col, row_run, column_run; } cell[MOST_CELLS];
static int rows, cols, cells, row_runs, column_runs;

/* Reads a valid board, and numbers the runs that hold an open cell. Gives 0 after the last. */
static int read_board(FILE *in) {
    if (fscanf(in, "%d", &rows) != 1 || rows == 0) return 0;
    if (IS_SQUARE || fscanf(in, "%d", &cols) != 1) cols = rows;
    int down[LARGEST_SIDE];
    memset(down, -1, sizeof down);
    cells = row_runs = column_runs = 0;
    for (int row = 0; row < rows; row++)
        for (int col = 0, across = -1; col < cols; col++) {
            char symbol;
            if (fscanf(in, " %c", &symbol) != 1) return 0;
            if (symbol == WALL) across = down[col] = -1;
            if (symbol != OPEN) continue;
            if (across < 0) across = row_runs++;
            if (down[col] < 0) down[col] = column_runs++;
            assert(row_runs <= MOST_RUNS && column_runs <= MOST_RUNS);
            cell[cells].row = row, cell[cells].col = col;
            cell[cells].row_run = across, cell[cells++].column_run = down[col];
        }
    return 1;
}
