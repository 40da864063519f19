#include <bits/stdc++.h>
using namespace std;

const char *note = "a note";
int n;
vector<string> city;

bool is_safe(int row, int col) {
    for (int k = row - 1; k >= 0 && city[k][col] != 'X'; k--)
        if (city[k][col] == 'O') return false;
    for (int k = col - 1; k >= 0 && city[row][k] != 'X'; k--)
        if (city[row][k] == 'O') return false;
    return true;
}

int most_from(int at) {
    if (at == n * n) return 0;
    int row = at / n, col = at % n;
    int most = most_from(at + 1);
    if (city[row][col] == '.' && is_safe(row, col)) {
        city[row][col] = 'O';
        most = max(most, 1 + most_from(at + 1));
        city[row][col] = '.';
    }
    return most;
}

int main() {
    while (cin >> n && n > 0) {
        city.resize(n);
        for (int i = 0; i < n; i++) cin >> city[i];
        cout << most_from(0) << "\n";
    }
}
