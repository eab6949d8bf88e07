def heal(hero: dict[str, int], amount: int) -> None:
    hero["hp"] = min(100, hero["hp"] + amount)


knight = {"hp": 70}
party = [knight, {"hp": 95}]
leader = party[0]

for member in party:
    heal(member, 20)

print(leader["hp"], party)
