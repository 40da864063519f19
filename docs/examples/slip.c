#include <stdio.h>

char city[4][5];
int n;

int is_safe(int row, int col) {
    for (int i = row - 1; i > 0 && city[i][col] != 'X'; i--)
        if (city[i][col] == 'O') return 0;
    for (int i = col - 1; i >= 0 && city[row][i] != 'X'; i--)
        if (city[row][i] == 'O') return 0;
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
