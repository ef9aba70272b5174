"""Two players take up to three matches from a heap. Whoever takes the last one wins."""

heap = 15
player = 1
last = 0
while heap > 0:
    print("Matches left:", heap)
    answer = input(f"Player {player}, how many do you take? ")
    if answer in ("1", "2", "3") and int(answer) <= heap:
        last = int(answer)
        heap -= last
        player = 3 - player
    elif answer == "undo":
        print("Undone" if last else "Nothing to undo")
        heap += last
        last = 0
    else:
        print("You cannot take that many.")
print("Player", 3 - player, "wins")
