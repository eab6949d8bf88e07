board = [[0] * 3 for _ in range(3)]
board[1][:] = [1, 1, 1]


def neighbours(row, column):
    return sum(board[r][c] for r in range(3) for c in range(3) if max(abs(r - row), abs(c - column)) == 1)


board = [[int(neighbours(r, c) == 3) for c in range(2)] for r in range(2)]
print(board)
