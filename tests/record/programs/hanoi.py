pegs = {"a": [2, 1], "b": [], "c": []}


def move(count, source, target, spare):
    if count:
        move(count - 1, source, spare, target)
        pegs[target].append(pegs[source].pop())
        move(count - 1, spare, target, source)


move(2, "a", "c", spare="b")
print(pegs)
