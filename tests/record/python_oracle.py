"""`python python_oracle.py PROGRAM OUT` writes the lines and variables that a plain `sys.settrace` sees."""

import collections
import enum
import inspect
import json
import os
import sys
import types

SCALARS = (type(None), int, float, complex, str, bytes, range, enum.Enum)


def model(value, around=()):
    """As `python_lines.Story.model` gives it. `?` stands for what has no one right text."""
    kind = type(value)
    if issubclass(kind, SCALARS) or kind.__name__ in ("Decimal", "Fraction", "date"):
        text = repr(value)
        return text if issubclass(kind, int) or len(text) <= 200 else text[:199] + "…"
    if kind is types.FunctionType:
        return f"function {value.__name__}"
    if issubclass(kind, (type, types.ModuleType)):
        return f"{'module' if kind is types.ModuleType else 'class'} {value.__name__}"
    if id(value) in around:
        return "cycle"
    cells = cells_of(value)
    if cells is None:
        return "?"
    inner = {name: model(item, (*around, id(value))) for name, item in cells.items()}
    return [kind.__name__, sorted(inner.values(), key=str) if issubclass(kind, (set, frozenset)) else inner]


def cells_of(value):
    kind = type(value)
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        return value._asdict()
    if issubclass(kind, (list, tuple, collections.deque, bytearray, set, frozenset)):
        return {str(index): item for index, item in enumerate(value)}
    if issubclass(kind, dict):
        return {repr(key): item for key, item in dict.items(value)}
    if issubclass(kind, BaseException):
        return {"args": value.args, **vars(value)}
    if kind.__module__ == "__main__":
        slots = vars(kind).get("__slots__")
        return {name: getattr(value, name) for name in slots if hasattr(value, name)} if slots else vars(value)


def variables(frame):
    # In 3.12, to read a module's `f_locals` from here would set the variables of its comprehension to None.
    is_unsafe = sys.version_info[:2] == (3, 12) and frame.f_code.co_name == "<module>"
    found = {} if is_unsafe else dict(frame.f_locals)
    if not frame.f_code.co_flags & inspect.CO_OPTIMIZED:
        # From 3.13, a comprehension in a module hides the globals from `f_locals`, though not from the program.
        found = {**frame.f_globals, **found} if frame.f_code.co_name == "<module>" else found
        found = {name: value for name, value in found.items() if not (name.startswith("__") and name.endswith("__"))}
    return {name: model(value) for name, value in found.items() if name.isidentifier()}


def main(path, out):
    lines = []

    def trace(frame, event, _):
        if frame.f_code.co_filename != path:
            return None
        if event == "line":
            lines.append([frame.f_lineno, variables(frame)])
        return trace

    module = sys.modules["__main__"] = types.ModuleType("__main__")
    with open(path, encoding="utf-8") as file:
        code = compile(file.read(), path, "exec")
    sys.settrace(trace)
    exec(code, vars(module))
    sys.settrace(None)
    with open(out, "w", encoding="utf-8") as file:
        json.dump(lines, file)


if __name__ == "__main__":
    main(os.path.abspath(sys.argv[1]), sys.argv[2])
