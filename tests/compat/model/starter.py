total = 0
while (answer := input("Add: ")) != "":
    total += int(answer)
    print("Total:", total)
