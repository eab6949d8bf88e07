import bisect
import functools
import json
import operator

items = [1, 5]
push = items.append
push(9)
list(map(items.append, [10, 11]))
functools.partial(items.insert, 0)(0)
bisect.insort(items, 4)
operator.setitem(items, 0, -1)
settings = json.loads('{"sizes": [1, 2]}')
settings["sizes"].reverse()
settings |= {"items": items}
print(settings)
