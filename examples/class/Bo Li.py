grid = [["."] * 3 for _ in range(3)]


def draw() -> None:
    for row in grid:
        print(" ".join(row))


def three_in_a_row(player: str) -> bool:
    for i in range(3):
        if grid[i][0] == grid[i][1] == grid[i][2] == player:
            return True
        if grid[0][i] == grid[1][i] == grid[2][i] == player:
            return True
    return grid[0][0] == grid[1][1] == grid[2][2] == player


def ask(what: str) -> int:
    while True:
        answer = input(what + " (1-3): ")
        if answer in ("1", "2", "3"):
            return int(answer) - 1
        print("Type 1, 2 or 3.")


player = "X"
moves = 0
draw()
while True:
    print("Player " + player + " to play")
    row = ask("Row")
    column = ask("Column")
    if grid[row][column] != ".":
        print("Somebody is there already.")
        continue
    grid[row][column] = player
    moves += 1
    draw()
    if three_in_a_row(player):
        print("Player " + player + " has won")
        break
    if moves == 9:
        print("Nobody has won")
        break
    player = "O" if player == "X" else "X"
