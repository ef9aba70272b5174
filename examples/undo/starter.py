"""Two players take up to three matches from a heap. Whoever takes the last one wins."""

heap = 15
player = 1
while heap > 0:
    print("Matches left:", heap)
    answer = input(f"Player {player}, how many do you take? ")
    if answer in ("1", "2", "3") and int(answer) <= heap:
        heap -= int(answer)
        player = 3 - player
    else:
        print("You cannot take that many.")
print("Player", 3 - player, "wins")
