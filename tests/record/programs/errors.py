def parse(text):
    try:
        return int(text)
    except ValueError as error:
        raise KeyError(text) from error
    finally:
        print("parsed", text)


for text in ("1", "x"):
    try:
        value = parse(text)
    except KeyError:
        value = None
    else:
        print(value)
