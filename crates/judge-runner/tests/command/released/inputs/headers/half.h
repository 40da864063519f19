#define HALF 3
