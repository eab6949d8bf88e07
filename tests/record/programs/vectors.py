class Vector:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def __eq__(self, other):
        print("compared")
        return (self.x, self.y) == (other.x, other.y)

    def __hash__(self):
        print("hashed")
        return self.x

    def __repr__(self):
        print("shown")
        return f"Vector({self.x}, {self.y})"

    def __getattr__(self, name):
        print("asked for", name)
        return 0


total = Vector(1, 2) + Vector(3, 4)
total += total
seen = {total}
print(total in seen, total == Vector(8, 12), total, total.z)
