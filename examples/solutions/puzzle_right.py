"""Baekjoon 1525, by A*. Right on every case that twinsolve has tried."""

import heapq
import sys

GOAL: str = "123456780"


def apart(first: int, second: int) -> int:
    return abs(first // 3 - second // 3) + abs(first % 3 - second % 3)


def estimate(state: str) -> int:
    return sum(apart(cell, int(tile) - 1) for cell, tile in enumerate(state) if tile != "0")


def solve(start: str) -> int:
    tiles = start.replace("0", "")
    if sum(tile > later for at, tile in enumerate(tiles) for later in tiles[at:]) % 2:
        return -1
    done: set[str] = set()
    queue: list[tuple[int, int, str]] = [(estimate(start), 0, start)]
    while True:
        _, moves, state = heapq.heappop(queue)
        if state == GOAL:
            return moves
        if state in done:
            continue
        done.add(state)
        for cell, tile in enumerate(state):
            if apart(cell, state.index("0")) == 1:
                moved = state.translate(str.maketrans("0" + tile, tile + "0"))
                heapq.heappush(queue, (moves + 1 + estimate(moved), moves + 1, moved))


print(solve("".join(sys.stdin.read().split())))
