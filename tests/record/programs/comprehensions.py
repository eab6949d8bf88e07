def table(size):
    row = "kept"
    cells = [[row * column for column in range(size)] for row in range(size)]
    evens = {cell for line in cells for cell in line if cell % 2 == 0}
    names = {cell: str(cell) for cell in sorted(evens)}
    return row, names, any(cell > 1 for cell in evens)


print(table(3))
lengths = [len(word) for word in ("a", "bb")]
print(lengths)
