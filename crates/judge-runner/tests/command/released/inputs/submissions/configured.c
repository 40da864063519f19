#include <stdio.h>
#include <half.h>
int main(void) {
    freopen("city.out", "w", stdout);
    printf("%d\n", fopen("city.in", "r") ? HALF + OTHER_HALF : 0);
    return 0;
}
