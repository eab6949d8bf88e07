import copy


def add(item, bag=[]):  # noqa: B006 - the mistake that every learner makes
    bag.append(item)
    return len(bag)


add(1)
add(2)
rows = [[]] * 2
rows[0].append("shared")
shallow, deep = copy.copy(rows), copy.deepcopy(rows)
rows[1].clear()
rows.append(rows)
print(shallow, deep)
