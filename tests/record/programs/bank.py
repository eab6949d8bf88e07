class Overdrawn(Exception):
    def __init__(self, missing):
        super().__init__(f"{missing} short")
        self.missing = missing


class Account:
    opened = 0

    def __init__(self, balance=0):
        self.__balance = balance
        Account.opened += 1

    @property
    def balance(self):
        return self.__balance

    @balance.setter
    def balance(self, amount):
        if amount < 0:
            raise Overdrawn(-amount)
        self.__balance = amount


account = Account(10)
try:
    account.balance -= 4
    account.balance -= 40
except Overdrawn as error:
    print(error, error.missing)
finally:
    print(account.balance, Account.opened)
