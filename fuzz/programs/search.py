note = "a note"


def start(city: list[str], row: int, col: int, up: int, left: int) -> int:
    while row >= up and col >= left and city[row - up][col - left] == ".":
        row -= up
        col -= left
    return row * 4 + col


def is_safe(city: list[str], run: int, mate: dict[int, int], seen: set[int]) -> bool:
    row, col = run // 4, run % 4
    while col < len(city) and city[row][col] == ".":
        other = start(city, row, col, 1, 0)
        if other not in seen:
            seen.add(other)
            if other not in mate or is_safe(city, mate[other], mate, seen):
                mate[other] = run
                return True
        col += 1
    return False


while True:
    n = int(input())
    if n == 0:
        break
    city = [input() for _ in range(n)]
    mate: dict[int, int] = {}
    for row in range(n):
        for col in range(n):
            if start(city, row, col, 0, 1) == row * 4 + col:
                is_safe(city, row * 4 + col, mate, set())
    print(len(mate))
