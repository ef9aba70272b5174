"""Noughts and crosses for two players."""

from __future__ import annotations

ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
COLUMNS = [(0, 3, 6), (1, 4, 7), (2, 5, 8)]
DIAGONALS = [(0, 4, 8), (2, 4, 6)]


def show(cells: list[str]) -> None:
    for row in ROWS:
        print(" | ".join(cells[cell] for cell in row))


def has_won(cells: list[str], mark: str) -> bool:
    lines = ROWS + COLUMNS + DIAGONALS
    return any(all(cells[cell] == mark for cell in line) for line in lines)


def play() -> str:
    cells = list("123456789")
    show(cells)
    for mark in "XOXOXOXOX":
        choice = input(f"{mark}, choose a square: ")
        while not (choice.isdigit() and choice in cells):
            choice = input("That is not a free square. Choose again: ")
        cells[cells.index(choice)] = mark
        show(cells)
        if has_won(cells, mark):
            return f"{mark} wins!"
    return "It is a draw."


print(play())
