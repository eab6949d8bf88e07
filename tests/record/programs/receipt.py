from datetime import date
from decimal import Decimal
from fractions import Fraction


def line(name, price, count):
    return f"{name:<8}{price * count:>8}"


basket = [("tea", Decimal("2.50"), 2), ("jam", Decimal("3.10"), 1)]
receipt = {
    "day": date(2020, 1, 2),
    "share": Fraction(1, 3),
    "first": line(
        *basket.pop(0),
    ),
    "rest": [line(*entry) for entry in basket],
    "footer": "thanks " * 50,
}
print(receipt)
