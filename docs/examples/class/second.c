#include <stdio.h>

char city[4][4];
int n;

int is_safe(int row, int col) {
    for (int k = col - 1; k >= 0 && city[row][k] != 'X'; k--)
        if (city[row][k] == 'O') return 0;
    for (int k = row - 1; k >= 0 && city[k][col] != 'X'; k--)
        if (city[k][col] == 'O') return 0;
    return city[row][col] == '.';
}

int best(int at) {
    if (at == n * n) return 0;
    int without = best(at + 1);
    if (!is_safe(at / n, at % n)) return without;
    city[at / n][at % n] = 'O';
    int with = 1 + best(at + 1);
    city[at / n][at % n] = '.';
    return with > without ? with : without;
}

int main(void) {
    while (scanf("%d", &n) == 1 && n != 0) {
        for (int row = 0; row < n; row++) scanf("%s", city[row]);
        printf("%d\n", best(0));
    }
}
