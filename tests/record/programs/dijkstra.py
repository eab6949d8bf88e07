import heapq

roads = {"a": {"b": 4, "c": 1}, "b": {}, "c": {"b": 1}}
best = {}
waiting = [(0, "a")]
while waiting:
    cost, town = heapq.heappop(waiting)
    if town in best:
        continue
    best[town] = cost
    for other, length in roads[town].items():
        heapq.heappush(waiting, (cost + length, other))
print(best)
