from collections import deque

grid = ["..#", ".#.", "..."]
queue = deque([((0, 0), 0)])
seen = {(0, 0)}
while queue:
    (row, column), distance = queue.popleft()
    for step in ((row + 1, column), (row, column + 1)):
        if max(step) < 3 and grid[step[0]][step[1]] == "." and step not in seen:
            seen.add(step)
            queue.append((step, distance + 1))
print(distance)
