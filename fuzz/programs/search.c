#include <stdio.h>

const char *note = "a note";
int n, best;
char city[4][5];

int is_safe(int row, int col) {
    for (int k = row - 1; k >= 0 && city[k][col] != 'X'; k--)
        if (city[k][col] == 'O') return 0;
    for (int k = col - 1; k >= 0 && city[row][k] != 'X'; k--)
        if (city[row][k] == 'O') return 0;
    return 1;
}

void search(int at, int count) {
    if (count > best) best = count;
    if (at == n * n) return;
    int row = at / n, col = at % n;
    if (city[row][col] == '.' && is_safe(row, col)) {
        city[row][col] = 'O';
        search(at + 1, count + 1);
        city[row][col] = '.';
    }
    search(at + 1, count);
}

int main(void) {
    while (scanf("%d", &n) == 1 && n != 0) {
        for (int i = 0; i < n; i++) scanf("%s", city[i]);
        best = 0;
        search(0, 0);
        printf("%d\n", best);
    }
    return 0;
}
