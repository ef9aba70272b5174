"""Two players take up to three matches from a heap. Whoever takes the last one wins."""

from __future__ import annotations

heap = 15
player = 1
heaps: list[int] = []
while heap > 0:
    print("Matches left:", heap)
    answer = input(f"Player {player}, how many do you take (u to go back)? ")
    if answer == "u":
        if heaps:
            heap, player = heaps.pop(), 3 - player
            print("Gone back!")
        else:
            print("This is the start.")
    elif answer in ("1", "2", "3") and int(answer) <= heap:
        heaps.append(heap)
        heap -= int(answer)
        player = 3 - player
    else:
        print("You cannot take that many.")
print("Player", 3 - player, "wins")
