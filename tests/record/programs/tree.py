class Tree:
    def __init__(self, key):
        self.key = key
        self.left = self.right = None

    def add(self, key):
        side = "left" if key < self.key else "right"
        if getattr(self, side) is None:
            setattr(self, side, Tree(key))
        else:
            getattr(self, side).add(key)

    def __iter__(self):
        yield from self.left or ()
        yield self.key
        yield from self.right or ()


root = Tree(5)
for key in (2, 8, 3):
    root.add(key)
for key in root:
    print(key)
print(list(root))
