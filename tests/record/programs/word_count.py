from collections import Counter, OrderedDict, defaultdict

words = "the cat and the hat and the bat".split()
counts = {}
by_length = defaultdict(list)
for word in words:
    counts[word] = counts.get(word, 0) + 1
    by_length[len(word)].append(word)
tally = Counter(words)
tally.update(["cat"])
tally["dog"] += 1
recent = OrderedDict(counts)
recent.move_to_end("the")
recent.popitem(last=False)
del counts["and"]
for word, count in sorted(counts.items(), key=lambda pair: -pair[1]):
    print(word, count)
