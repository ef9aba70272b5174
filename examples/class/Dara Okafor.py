"""Play against the computer, which picks any empty square."""

from __future__ import annotations

import random

SQUARES = [letter + digit for digit in "123" for letter in "ABC"]
marks: dict[str, str] = {}


def display() -> None:
    print("  A B C")
    for digit in "123":
        print(digit, *(marks.get(letter + digit, "_") for letter in "ABC"))


def is_line(mark: str) -> bool:
    mine = [square for square in marks if marks[square] == mark]
    if any(sum(sign in square for square in mine) == 3 for sign in "ABC123"):
        return True
    return {"A1", "B2", "C3"} <= set(mine) or {"C1", "B2", "A3"} <= set(mine)


def result() -> str:
    if is_line("X"):
        return "You win!"
    if is_line("O"):
        return "The computer wins."
    return "Draw." if len(marks) == 9 else ""


display()
while not result():
    empty = [square for square in SQUARES if square not in marks]
    chosen = input("Your square, such as B2: ").upper()
    if chosen not in empty:
        print("Pick an empty square.")
        continue
    marks[chosen] = "X"
    empty.remove(chosen)
    if not result():
        marks[random.choice(empty)] = "O"
    display()
print(result())
