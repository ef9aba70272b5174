total = 0
while (answer := input("Add: ")) != "":
    total = 0 if answer == "clear" else total + int(answer)
    print("Total:", total)
