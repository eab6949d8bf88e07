def moves():
    a = [3, 1, 2]
    a.sort()
    v = a[0] + 10
    a.reverse()
    a.insert(0, 9)
    while len(a) > 2:
        a.pop(0)
    last = a[1]
    a.clear()
    return v, last


def collections():
    st = {1}
    st.add(3)
    st.remove(1)
    ages = {"a": 1, "b": 2}
    ages.clear()


def aliases():
    a = [1]
    b = a
    a[0] = 5
    c = b[0] + 1
    grid = [[0] * 2] * 2
    grid[0][1] = 5
    i = 1
    grid[i][0] = 6
    return c


def gen(first):
    yield first * 10


def generators():
    g = gen(5)
    x = next(g)
    return x, g


def fact(n):
    if n == 1:
        return 1
    return n * fact(n - 1)


def sums():
    t = 0
    for n in [1, 2, 3]:
        t += n
    f = fact(3)
    many = 0
    while many < 45:
        many += 1
    return t, f


def rows():
    for i in range(2):
        doubled: int = i * 2
    for w in "a b".split():
        left, right = divmod(7, len(w) + 1)
    try:
        int("x")
    except ValueError as e:
        return doubled, left, right, e


def dogs():
    class Dog:
        legs = 4

        def __init__(self, tricks=[]):  # noqa: B006
            self.tricks = tricks

    rex = Dog()
    fido = Dog()
    fido.tricks.append("sit")
    return rex


def asking():
    n = input("n? ")
    print("Done.")
    return n


def avg(xs):
    return sum(xs) / len(xs)


for case in [moves, collections, aliases, generators, sums, rows, dogs, asking]:
    case()
avg([])
