/* How boards and answers are written. */
#define OPEN '.'
#define WALL 'X'
#define PIT 0 /* 0 if there are none */
#define LARGEST_SIDE 4
#define IS_SQUARE 1 /* a size is one number */
#define IS_SPACED 0 /* a space stands between cells */
#define MOST_BOARDS 0 /* 0 if there is no limit */
#define BEGINS_WITH_COUNT 0
#define ENDS_WITH_ZERO 1
#define PRINTS_CASE 0
#define PRINTS_PLACEMENT 0
