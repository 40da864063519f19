#include "solution.h"

static int trial[MOST_RUNS], is_row_run_taken[MOST_RUNS], most;

/* Tries every way to add blockhouses on the cells from `from` on. */
static void extend(int from, int placed) {
    if (placed > most) most = placed, memcpy(blockhouse, trial, column_runs * sizeof *trial);
    for (int at = from; at < cells; at++) {
        if (is_row_run_taken[cell[at].row_run] || trial[cell[at].column_run] >= 0) continue;
        is_row_run_taken[cell[at].row_run] = 1, trial[cell[at].column_run] = at;
        extend(at + 1, placed + 1);
        is_row_run_taken[cell[at].row_run] = 0, trial[cell[at].column_run] = -1;
    }
}

static void solve(void) {
    memset(trial, -1, sizeof trial);
    most = 0;
    extend(0, 0);
}
