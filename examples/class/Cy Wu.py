WINS = ["012", "345", "678", "036", "147", "258", "048", "246"]
board = ["-"] * 9
turn = "X"
winner = ""

while "-" in board and not winner:
    print(*board[0:3])
    print(*board[3:6])
    print(*board[6:9])
    place = int(input("Where does " + turn + " go, 1 to 9? "))
    if place < 1 or place > 9:
        print("Off the board")
    elif board[place - 1] != "-":
        print("Taken")
    else:
        board[place - 1] = turn
        for win in WINS:
            if [board[int(digit)] for digit in win] == [turn] * 3:
                winner = turn
        turn = {"X": "O", "O": "X"}[turn]

print(*board[0:3])
print(*board[3:6])
print(*board[6:9])
print(winner + " is the winner" if winner else "A tie")
