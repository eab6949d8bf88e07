from collections import UserDict


class Stack(list):
    def top(self):
        return self[-1]


class Ledger(UserDict):
    pass


class Countdown:
    def __init__(self, start):
        self.left = start

    def __iter__(self):
        return self

    def __next__(self):
        if not self.left:
            raise StopIteration
        self.left -= 1
        return self.left


stack = Stack()
ledger = Ledger()
for n in Countdown(2):
    stack.append(n)
    ledger[n] = stack.top()
print(stack, ledger)
