import math
from abc import ABC, abstractmethod


class Shape(ABC):
    def __init__(self, name):
        self.name = name

    @abstractmethod
    def area(self): ...
    def __lt__(self, other):
        return self.area() < other.area()


class Circle(Shape):
    def __init__(self, radius):
        super().__init__("circle")
        self.radius = radius

    @classmethod
    def unit(cls):
        return cls(1)

    def area(self):
        return math.pi * self.radius**2


shapes = [Circle(3), Circle.unit(), Circle(2)]
shapes.sort()
print(max(shapes).radius)
