import functools


def logged(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        print("calling", args, kwargs)
        return function(*args, **kwargs)

    return wrapper


@logged
def greet(name, *, mark="!"):
    return name + mark


@functools.cache
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


print(greet("Ada", mark="?"), fibonacci(5))
