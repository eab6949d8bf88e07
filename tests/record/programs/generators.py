def fibonacci():
    a, b = 0, 1
    while True:
        yield a
        a, b = b, a + b


def averager():
    total = count = 0
    while count < 2:
        total += yield total
        count += 1


numbers = fibonacci()
firsts = [next(numbers) for _ in range(4)]
for index, number in enumerate(numbers):
    if index == 2:
        break
    print(number)
mean = averager()
next(mean)
print(mean.send(4), firsts)
squares = (n * n for n in firsts)
print(sum(squares))
