"""Usage: python_peers.py igraph|scipy GRAPHS CAP

Prints the seconds spent in the library's matching calls, and then one answer for each board. GRAPHS
is what `peers export` saved. Building a library's graph is never timed. SIGALRM ends the process
once the calls have taken CAP seconds.

Libraries are imported where they are used, so that one can be timed when the other is missing.
"""

from __future__ import annotations

import signal
import sys
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Final, NamedTuple, TypeVar

if TYPE_CHECKING:
    from numpy import int32
    from numpy.typing import NDArray

# The exit status when the library is not installed.
NOT_INSTALLED: Final = 3

# A timer of zero seconds would never go off.
SHORTEST_TIMER_SECONDS: Final = 1e-6

Result = TypeVar("Result")


class Graph(NamedTuple):
    """Row run i crosses the column runs edges[starts[i] : starts[i + 1]]."""

    row_runs: int
    column_runs: int
    starts: NDArray[int32]
    edges: NDArray[int32]


class Clock:
    """Adds up the seconds of the calls that count, and ends the process at the cap."""

    def __init__(self, cap: float) -> None:
        self.cap: float = cap
        self.spent: float = 0.0

    def time(self, call: Callable[[], Result]) -> Result:
        seconds_left = max(self.cap - self.spent, SHORTEST_TIMER_SECONDS)
        signal.setitimer(signal.ITIMER_REAL, seconds_left)
        start = time.perf_counter()
        result = call()
        self.spent += time.perf_counter() - start
        signal.setitimer(signal.ITIMER_REAL, 0)
        return result


def read_graphs(path: str) -> Iterator[Graph]:
    import numpy

    numbers = numpy.fromfile(path, dtype="<i4")
    position = 0

    def take(count: int) -> NDArray[int32]:
        nonlocal position
        taken = numbers[position : position + count]
        position += count
        return taken

    while position < len(numbers):
        row_runs, column_runs = take(2).tolist()
        starts = take(row_runs + 1)
        edges = take(int(starts[-1]))
        yield Graph(row_runs, column_runs, starts, edges)


def solve_with_igraph(graph: Graph, clock: Clock) -> int:
    import igraph
    import numpy

    # The vertices are the row runs, and then the column runs.
    sources = numpy.repeat(numpy.arange(graph.row_runs), numpy.diff(graph.starts))
    targets = graph.edges + graph.row_runs
    pairs = zip(sources.tolist(), targets.tolist())
    network = igraph.Graph(n=graph.row_runs + graph.column_runs, edges=pairs)
    sides = [False] * graph.row_runs + [True] * graph.column_runs
    # This is the C call itself. The public wrapper goes on to check the result in a Python loop.
    mates = clock.time(lambda: igraph.GraphBase._maximum_bipartite_matching(network, sides))
    return sum(mate >= 0 for mate in mates[: graph.row_runs])


def solve_with_scipy(graph: Graph, clock: Clock) -> int:
    import numpy
    from scipy.sparse import csgraph, csr_array

    ones = numpy.ones(len(graph.edges), dtype=numpy.int8)
    shape = (graph.row_runs, graph.column_runs)
    matrix = csr_array((ones, graph.edges, graph.starts), shape=shape)
    mates = clock.time(lambda: csgraph.maximum_bipartite_matching(matrix))
    return int((mates >= 0).sum())


def main() -> None:
    library, path, cap = sys.argv[1:]
    clock = Clock(float(cap))
    solve = {"igraph": solve_with_igraph, "scipy": solve_with_scipy}[library]
    try:
        answers = [solve(graph, clock) for graph in read_graphs(path)]
    except ImportError:
        sys.exit(NOT_INSTALLED)
    print(clock.spent)
    print(*answers, sep="\n")


if __name__ == "__main__":
    main()
