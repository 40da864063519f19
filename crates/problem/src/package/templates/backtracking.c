/* Tries every legal placement, and keeps the largest. */
#include "board.h"

/* For each column run, the index of the cell where its blockhouse stands, or NONE. */
static int current[MOST_RUNS];
static int blockhouse[MOST_RUNS]; /* The same for the largest placement so far. */
static int most_placed;
static bool is_row_run_taken[MOST_RUNS];

/* Tries every way to add blockhouses on the cells from `first` on. */
static void extend(int first, int placed) {
    if (placed > most_placed) {
        most_placed = placed;
        for (int run = 0; run < column_run_count; run++) blockhouse[run] = current[run];
    }
    for (int at = first; at < cell_count; at++) {
        struct cell cell = cells[at];
        if (is_row_run_taken[cell.row_run] || current[cell.column_run] != NONE) continue;
        is_row_run_taken[cell.row_run] = true;
        current[cell.column_run] = at;
        extend(at + 1, placed + 1);
        is_row_run_taken[cell.row_run] = false;
        current[cell.column_run] = NONE;
    }
}

static void solve(void) {
    for (int run = 0; run < column_run_count; run++) current[run] = NONE;
    most_placed = 0;
    extend(0, 0);
}

#include "main.h"
