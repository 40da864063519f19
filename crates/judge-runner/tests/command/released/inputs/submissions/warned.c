#include <stdio.h>
int main(void) {
    int n;
    scanf_s("%d", &n);
    if (n = 1) puts("1");
    return 0;
}
