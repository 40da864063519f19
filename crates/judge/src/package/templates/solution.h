#include "board.h"

/* For each column run, the cell where its blockhouse stands, or -1. */
static int blockhouse[MOST_RUNS];

/* Fills in `blockhouse`. */
static void solve(void);

int main(void) {
    if (BEGINS_WITH_COUNT && scanf("%*d") == EOF) return 1;
    for (int board = 1; read_board(stdin); board++) {
        memset(blockhouse, -1, sizeof blockhouse);
        solve();
        int count = 0;
        for (int run = 0; run < column_runs; run++) count += blockhouse[run] >= 0;
        if (PRINTS_CASE) printf("Case :%d\n", board);
        printf("%d\n", count);
        for (int run = 0; PRINTS_PLACEMENT && run < column_runs; run++) {
            int at = blockhouse[run];
            if (at >= 0) printf("%d %d\n", cell[at].row + 1, cell[at].col + 1);
        }
    }
    return 0;
}
