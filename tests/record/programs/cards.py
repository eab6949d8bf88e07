import enum
import random


class Suit(enum.Enum):
    HEARTS = 1
    SPADES = 2


random.seed(4)
deck = [(rank, suit) for suit in Suit for rank in (1, 2, 3)]
random.shuffle(deck)
hand, deck = deck[:2], deck[2:]
by_suit = {}
for card in hand:
    by_suit.setdefault(card[1], []).append(card)
print(random.choice(deck), by_suit)
