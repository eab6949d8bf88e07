import contextlib
import io


class Door:
    def __enter__(self):
        self.is_open = True
        return self

    def __exit__(self, *raised):
        self.is_open = False


@contextlib.contextmanager
def indented(levels):
    levels.append(1)
    yield levels
    levels.pop()


levels = []
with Door() as door, indented(levels) as inner:
    print(door.is_open, inner)
with contextlib.ExitStack() as stack:
    stack.callback(levels.append, 7)
with io.StringIO("a\nb\n") as file:
    for line in file:
        levels.append(line)
print(levels)
