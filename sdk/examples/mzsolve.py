#!/usr/bin/env python3
"""A maze solver that knows nothing of Arena: it reads a maze on stdin, and prints three lists, each ended by -1."""

from __future__ import annotations

import sys
from itertools import takewhile

Graph = list[list[int]]


def read_maze() -> tuple[Graph, int, int]:
    punctuation = str.maketrans("(,)", "   ")
    words = (word for line in sys.stdin for word in line.translate(punctuation).split())
    size, start, finish = (int(next(words)) for _ in range(3))
    for _bound in range(4):
        next(words)
    graph: Graph = [[] for _ in range(size)]
    for _ in range(size):
        room, _, _ = next(words), next(words), next(words)  # Its coordinates are only for drawing.
        graph[int(room)] = list(map(int, takewhile("-1".__ne__, words)))
    return graph, start, finish


def depth_first_path(graph: Graph, start: int, finish: int) -> list[int]:
    visited = {start}
    path = [start]
    while path and path[-1] != finish:
        onward = next((room for room in graph[path[-1]] if room not in visited), None)
        if onward is None:
            path.pop()
        else:
            visited.add(onward)
            path.append(onward)
    return path


def flood(graph: Graph, source: int, distance: list[int]) -> None:
    """Sets the distance from `source` of each room that it reaches. The others stay at -1."""
    distance[source] = 0
    queue = [source]
    for room in queue:
        for neighbour in graph[room]:
            if distance[neighbour] < 0:
                distance[neighbour] = distance[room] + 1
                queue.append(neighbour)


def shortest_path(graph: Graph, start: int, finish: int) -> list[int]:
    distance = [-1] * len(graph)
    flood(graph, finish, distance)
    path = [start] if distance[start] >= 0 else []
    while path and path[-1] != finish:
        path.append(min(graph[path[-1]], key=distance.__getitem__))
    return path


def one_colour(graph: Graph) -> list[int]:
    distance = [-1] * len(graph)
    for room in range(len(graph)):
        if distance[room] < 0:
            flood(graph, room, distance)
    odd_cycle = any(distance[room] == distance[other] for room, others in enumerate(graph) for other in others)
    return [] if odd_cycle else [room for room in range(len(graph)) if distance[room] % 2 == 0]


def main() -> None:
    graph, start, finish = read_maze()
    for rooms in depth_first_path(graph, start, finish), shortest_path(graph, start, finish), one_colour(graph):
        print(*rooms, -1)


if __name__ == "__main__":
    main()
