import gc
import weakref


class Lamp:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print(self.name, "off")


class Ring:
    pass


lamp = Lamp("first")
lamp = Lamp("second")
print("replaced")
lamps = [lamp]
del lamp
lamps.clear()
print("cleared")
ring = Ring()
ring.next = ring
watcher = weakref.ref(ring)
del ring
gc.collect()
print(watcher() is None)
