#include "solution.h"

/* A blockhouse pairs its row run with its column run, so the answer is a largest matching. */
static int first_cell[MOST_RUNS + 1], seen_in_round[MOST_RUNS], round_number;

/* Finds the row run a place, moving other blockhouses along their row runs if need be. */
static int augment(int run) {
    for (int at = first_cell[run]; at < first_cell[run + 1]; at++)
        if (blockhouse[cell[at].column_run] < 0) return blockhouse[cell[at].column_run] = at, 1;
    for (int at = first_cell[run]; at < first_cell[run + 1]; at++) {
        int other = cell[at].column_run;
        if (seen_in_round[other] == round_number) continue;
        seen_in_round[other] = round_number;
        if (augment(cell[blockhouse[other]].row_run)) return blockhouse[other] = at, 1;
    }
    return 0;
}

static void solve(void) {
    first_cell[row_runs] = cells;
    for (int at = cells - 1; at >= 0; at--) first_cell[cell[at].row_run] = at;
    round_number++;
    /* A search that fails changes nothing, so its marks stay good. */
    for (int run = 0; run < row_runs; run++) round_number += augment(run);
}
