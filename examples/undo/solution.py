"""Two players take up to three matches from a heap. Whoever takes the last one wins."""

heap = 15
player = 1
taken = []
while heap > 0:
    print("Matches left:", heap)
    answer = input(f"Player {player}, how many do you take? ")
    if answer in ("1", "2", "3") and int(answer) <= heap:
        taken.append(int(answer))
        heap -= int(answer)
        player = 3 - player
    elif answer == "undo" and taken:
        heap += taken.pop()
        player = 3 - player
        print("The last move is taken back.")
    elif answer == "undo":
        print("There is no move to take back.")
    else:
        print("You cannot take that many.")
print("Player", 3 - player, "wins")
