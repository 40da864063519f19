static void print_answer(void) {
    int count = 0;
    for (int run = 0; run < column_run_count; run++) {
        if (blockhouse[run] != NONE) count++;
    }
    printf("%d\n", count);
#if PRINTS_PLACEMENT
    for (int run = 0; run < column_run_count; run++) {
        int at = blockhouse[run];
        if (at != NONE) printf("%d %d\n", cells[at].row + 1, cells[at].col + 1);
    }
#endif
}

int main(void) {
#if BEGINS_WITH_COUNT
    if (scanf("%*d") == EOF) return 1; /* The number of boards is not needed. */
#endif
#if PRINTS_CASE
    int number = 0;
#endif
    while (read_board(stdin)) {
        solve();
#if PRINTS_CASE
        printf("Case :%d\n", ++number);
#endif
        print_answer();
    }
    return 0;
}
