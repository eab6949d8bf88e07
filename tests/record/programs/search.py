def search(items, wanted):
    low, high = 0, len(items) - 1
    while low <= high:
        if (found := items[(middle := (low + high) // 2)]) == wanted:
            break
        low, high = (middle + 1, high) if found < wanted else (low, middle - 1)
    else:
        return None
    return middle


letters = sorted(set("debugger"))
print(search(letters, "r"), search(letters, "a"))
