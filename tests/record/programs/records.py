from dataclasses import dataclass, field, replace
from typing import NamedTuple


class Point(NamedTuple):
    x: int
    y: int = 0


@dataclass
class Path:
    name: str
    points: list = field(default_factory=list)

    def __post_init__(self):
        self.title = self.name.title()


path = Path("home")
path.points.append(Point(1))
path.points += [path.points[0]._replace(y=2)]
other = replace(path, name="work")
x, y = other.points[-1]
print(other, x, y)
