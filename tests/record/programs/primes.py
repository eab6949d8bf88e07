def primes(limit):
    sieve = bytearray([1]) * limit
    for n in range(2, limit):
        if sieve[n]:
            yield n
            sieve[n * n :: n] = bytes(len(sieve[n * n :: n]))


first, *middle, last = primes(12)
print(first, middle, last, 7**300 % 10)
huge = 7**300
print(huge > 0)
