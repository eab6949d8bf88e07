score = 0


def award(points):
    global score, best
    score += points
    best = max(score, 3)


def play():
    award(2)
    award(5)
    return score


print(play(), best)
del best
