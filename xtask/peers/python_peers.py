"""`python_peers.py igraph|scipy GRAPHS CAP` prints the seconds spent in the matching calls, then one
answer a board. GRAPHS is what `peers export` saved. Building a library's graph is never timed.

Exit status 3 means that the library is not installed. SIGALRM ends the process once the calls have
taken CAP seconds.
"""

from __future__ import annotations

import signal
import sys
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeVar

if TYPE_CHECKING:
    from numpy import int32
    from numpy.typing import NDArray

Result = TypeVar("Result")


class Graph(NamedTuple):
    rows: int
    columns: int
    starts: NDArray[int32]
    edges: NDArray[int32]


class Clock:
    def __init__(self, cap: float) -> None:
        self.cap = cap
        self.spent = 0.0

    def time(self, call: Callable[[], Result]) -> Result:
        signal.setitimer(signal.ITIMER_REAL, max(self.cap - self.spent, 1e-6))
        start = time.perf_counter()
        result = call()
        self.spent += time.perf_counter() - start
        signal.setitimer(signal.ITIMER_REAL, 0)
        return result


def read_graphs(path: str) -> Iterator[Graph]:
    import numpy

    numbers = numpy.fromfile(path, dtype="<i4")
    while len(numbers):
        rows, columns = int(numbers[0]), int(numbers[1])
        starts, numbers = numbers[2 : rows + 3], numbers[rows + 3 :]
        edges, numbers = numbers[: starts[-1]], numbers[starts[-1] :]
        yield Graph(rows, columns, starts, edges)


def with_igraph(graph: Graph, clock: Clock) -> int:
    import igraph
    import numpy

    sources = numpy.repeat(numpy.arange(graph.rows), numpy.diff(graph.starts))
    pairs = zip(sources.tolist(), (graph.edges + graph.rows).tolist())
    network = igraph.Graph(n=graph.rows + graph.columns, edges=pairs)
    sides = [False] * graph.rows + [True] * graph.columns
    # The C call itself: the public wrapper goes on to check the result in a Python loop.
    mates = clock.time(lambda: igraph.GraphBase._maximum_bipartite_matching(network, sides))
    return sum(mate >= 0 for mate in mates[: graph.rows])


def with_scipy(graph: Graph, clock: Clock) -> int:
    import numpy
    from scipy.sparse import csgraph, csr_array

    ones = numpy.ones(len(graph.edges), dtype=numpy.int8)
    matrix = csr_array((ones, graph.edges, graph.starts), shape=(graph.rows, graph.columns))
    mates = clock.time(lambda: csgraph.maximum_bipartite_matching(matrix))
    return int((mates >= 0).sum())


def main() -> None:
    library, path, cap = sys.argv[1:]
    clock = Clock(float(cap))
    solve = {"igraph": with_igraph, "scipy": with_scipy}[library]
    try:
        answers = [solve(graph, clock) for graph in read_graphs(path)]
    except ImportError:
        sys.exit(3)
    print(clock.spent)
    print(*answers, sep="\n")


if __name__ == "__main__":
    main()
