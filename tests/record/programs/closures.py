def make_counter(start):
    count = start
    history = []

    def step(by=1):
        nonlocal count
        count += by
        history.append(count)
        return count

    step()
    return step


first, second = make_counter(0), make_counter(10)
print(first(), second(5), first())
adders = [lambda x, n=n: x + n for n in range(2)]
print(adders[1](2))
