class Node:
    __slots__ = ("next", "value")

    def __init__(self, value, following=None):
        self.value = value
        self.next = following


head = None
for value in "abc":
    head = Node(value, head)
previous = None
while head:
    head.next, previous, head = previous, head, head.next
print(previous.value)
