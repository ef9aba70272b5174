"""A right program in the style of a notebook: the board is printed as lists, and the computer varies."""

import random

from IPython.display import clear_output

LINES = ["123", "456", "789", "147", "258", "369", "159", "357"]
board = list(range(1, 10))


def show():
    clear_output()
    for row in range(3):
        print(board[3 * row : 3 * row + 3])


def play(mark):
    for turn in range(9):
        cell = None
        while cell not in board:
            show()
            free = [cell for cell in board if cell not in ("X", "O")]
            typed = input("Your move: ") if turn % 2 == 0 else str(random.choice(free))
            cell = int(typed) if typed.isdigit() else None
        board[cell - 1] = mark
        if any(all(board[int(cell) - 1] == mark for cell in line) for line in LINES):
            return "I win." if turn % 2 else "You win!"
        mark = "O" if mark == "X" else "X"
    return "No winner."


result = play(input("X or O? ").upper())
show()
print(result)
