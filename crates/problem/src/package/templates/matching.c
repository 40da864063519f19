/* A blockhouse pairs its row run with its column run, so the answer is a largest matching. */
#include "board.h"

/* For each column run, the index of the cell where its blockhouse stands, or NONE. */
static int blockhouse[MOST_RUNS];

/* The cells of row run r are those from first_cell[r] up to first_cell[r + 1]. */
static int first_cell[MOST_RUNS + 1];
#if !FIRST_FREE_CELL

/* A column run has been seen in this round if it has this round's number. */
static int seen_in_round[MOST_RUNS];
static int round_number;
#endif

/* Gives the row run a blockhouse, and says whether it could. */
static bool place(int row_run) {
    for (int at = first_cell[row_run]; at < first_cell[row_run + 1]; at++) {
        int column_run = cells[at].column_run;
        if (blockhouse[column_run] == NONE) {
            blockhouse[column_run] = at;
            return true;
        }
    }
#if !FIRST_FREE_CELL
    /* Every column run is taken, so try to move the blockhouse of one along its own row run. */
    for (int at = first_cell[row_run]; at < first_cell[row_run + 1]; at++) {
        int column_run = cells[at].column_run;
        if (seen_in_round[column_run] == round_number) continue;
        seen_in_round[column_run] = round_number;
        if (place(cells[blockhouse[column_run]].row_run)) {
            blockhouse[column_run] = at;
            return true;
        }
    }
#endif
    return false;
}

static void solve(void) {
    for (int run = 0; run < column_run_count; run++) blockhouse[run] = NONE;
    for (int at = cell_count - 1; at >= 0; at--) first_cell[cells[at].row_run] = at;
    first_cell[row_run_count] = cell_count;
#if !FIRST_FREE_CELL
    round_number++;
#endif
    for (int run = 0; run < row_run_count; run++) {
#if FIRST_FREE_CELL || SEEN_NOT_RESET
        place(run);
#else
        /* A search that fails changes nothing, so its marks stay good for the next. */
        if (place(run)) round_number++;
#endif
    }
}

#include "main.h"
