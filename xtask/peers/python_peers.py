"""`python_peers.py igraph|scipy GRAPHS` prints the seconds spent in the matching calls, then one
answer a board. GRAPHS is what `peers export` saved. Building a library's graph is never timed.

Exit status 3 means that the library is not installed.
"""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from numpy import int32
    from numpy.typing import NDArray


class Graph(NamedTuple):
    rows: int
    columns: int
    starts: NDArray[int32]
    edges: NDArray[int32]


def read_graphs(path: str) -> Iterator[Graph]:
    import numpy

    numbers = numpy.fromfile(path, dtype="<i4")
    while len(numbers):
        rows, columns = int(numbers[0]), int(numbers[1])
        starts, numbers = numbers[2 : rows + 3], numbers[rows + 3 :]
        edges, numbers = numbers[: starts[-1]], numbers[starts[-1] :]
        yield Graph(rows, columns, starts, edges)


def with_igraph(graph: Graph) -> tuple[float, int]:
    import igraph
    import numpy

    sources = numpy.repeat(numpy.arange(graph.rows), numpy.diff(graph.starts))
    pairs = numpy.column_stack((sources, graph.edges + graph.rows))
    network = igraph.Graph(n=graph.rows + graph.columns, edges=pairs)
    sides = [False] * graph.rows + [True] * graph.columns
    start = time.perf_counter()
    # The C call itself: the public wrapper goes on to check the result in a Python loop.
    mates = igraph.GraphBase._maximum_bipartite_matching(network, sides)
    seconds = time.perf_counter() - start
    return seconds, sum(mate >= 0 for mate in mates[: graph.rows])


def with_scipy(graph: Graph) -> tuple[float, int]:
    import numpy
    from scipy.sparse import csgraph, csr_array

    ones = numpy.ones(len(graph.edges), dtype=numpy.int8)
    matrix = csr_array((ones, graph.edges, graph.starts), shape=(graph.rows, graph.columns))
    start = time.perf_counter()
    mates = csgraph.maximum_bipartite_matching(matrix)
    seconds = time.perf_counter() - start
    return seconds, int((mates >= 0).sum())


def main() -> None:
    library, path = sys.argv[1:]
    solve = {"igraph": with_igraph, "scipy": with_scipy}[library]
    try:
        results = [solve(graph) for graph in read_graphs(path)]
    except ImportError:
        sys.exit(3)
    print(sum(seconds for seconds, _ in results))
    print(*(answer for _, answer in results), sep="\n")


if __name__ == "__main__":
    main()
