"""Writes values as text, without running any of the program's code."""

from __future__ import annotations

import datetime
import enum
import functools
import sys
import types
from collections.abc import Callable
from typing import Any

from ..peek import UNKNOWN, class_attribute, field_names, peek

LONGEST = 200
# Types are told by their ids, since a metaclass can give them a hash of its own, or none.
PLAIN = frozenset(map(id, (type(None), bool, int, float, complex, str, bytes, range)))
FUNCTIONS = (types.FunctionType, types.BuiltinFunctionType, type(functools.lru_cache(len)))
DEFINITIONS = (*FUNCTIONS, type, types.ModuleType, property, classmethod, staticmethod)

# The digits of a larger integer would not fit in an event.
_MOST_BITS = 2_000_000
_LIBRARY_VALUES = {
    "builtins": {"ellipsis", "NotImplementedType"},
    "datetime": {"date", "datetime", "time", "timedelta", "timezone"},
    "decimal": {"Decimal"},
    "fractions": {"Fraction"},
    "pathlib": {"PosixPath", "PurePosixPath", "PureWindowsPath", "WindowsPath"},
    "re": {"Match", "Pattern"},
    "uuid": {"UUID"},
}

Formatter = Callable[[Any], str]
_formatters: dict[int, tuple[type, Formatter | None]] = {}


def clipped(text: str, longest: int = LONGEST) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def is_plain(value: object) -> bool:
    """Whether it can be compared and computed with, at no risk."""
    return id(type(value)) in PLAIN


def is_plain_key(value: Any) -> bool:
    return all(map(is_plain_key, value)) if type(value) is tuple else is_plain(value)


def scalar(value: object) -> str | None:
    """The text of a value that is no object in the trace."""
    kind = type(value)
    known = _formatters.get(id(kind))
    if known is None:
        known = _formatters[id(kind)] = (kind, _formatter(kind))
    formatter = known[1]
    return formatter(value) if formatter else None


def described(value: Any, depth: int = 3) -> str:
    """Any value on one line, as a key or in the message of an error."""
    text = scalar(value)
    kind = type(value)
    if text is not None:
        return text
    if depth and (kind is tuple or kind is frozenset):
        items = [described(item, depth - 1) for item, _ in zip(value, range(LONGEST))]
        inside = ", ".join(items)
        return f"frozenset({{{inside}}})" if kind is frozenset else f"({inside}{',' * (len(items) == 1)})"
    names = class_attribute(kind, "_fields")
    names = names if type(names) is tuple else field_names(value)
    fields = [f"{name}={described(peek(value, name), depth - 1)}" for name in names[:8]] if depth else []
    return f"{kind.__name__}({', '.join(fields) or '…'})"


def error_text(error: Any) -> str:
    kind = type(error)
    arguments = vars(BaseException)["args"].__get__(error)
    is_built_in = type(class_attribute(kind, "__str__")) is types.WrapperDescriptorType
    if issubclass(kind, SyntaxError):
        arguments = (peek(error, "msg"),)
    elif is_built_in and all(is_plain(argument) and type(argument) is not int for argument in arguments):
        arguments = (str(error),)
    message = ", ".join(argument if type(argument) is str else described(argument) for argument in arguments)
    return clipped(f"{kind.__name__}: {message}" if message else kind.__name__, 5 * LONGEST)


def is_definition(value: object) -> bool:
    return issubclass(type(value), DEFINITIONS) or _is_annotation(type(value))


def _is_annotation(kind: type) -> bool:
    """As `Optional` and `List` are."""
    return _package_of(kind) == "typing" and not issubclass(kind, type)


def _formatter(kind: type) -> Formatter | None:
    if _is_annotation(kind):
        return lambda _: "annotation"
    if kind is bool or _is_library_value(kind):
        return _library_value
    return next((formatter for base, formatter in _BY_BASE if issubclass(kind, base)), None)


def _is_library_value(kind: type) -> bool:
    return kind.__name__ in _LIBRARY_VALUES.get(_package_of(kind), ())


def _package_of(kind: type) -> str:
    module = class_attribute(kind, "__module__")
    module = kind.__module__ if type(module) is not str else module
    return str(module).partition(".")[0]


def _library_value(value: object) -> str:
    zone = getattr(value, "tzinfo", None)
    # The program may have written the time zone, and so its `__repr__`.
    if isinstance(value, (datetime.datetime, datetime.time)) and zone and type(zone) is not datetime.timezone:
        value = value.replace(tzinfo=None)
    try:
        return clipped(repr(value))
    except ValueError:
        return f"{type(value).__name__}(…)"


def _integer(value: int) -> str:
    bits = int.bit_length(value)
    if bits > _MOST_BITS:
        return f"int of {bits} bits"
    try:
        return int.__repr__(value)
    except ValueError:
        limit = sys.get_int_max_str_digits()
        sys.set_int_max_str_digits(0)
        try:
            return int.__repr__(value)
        finally:
            sys.set_int_max_str_digits(limit)


def _member(value: enum.Enum) -> str:
    fields = object.__getattribute__(value, "__dict__")
    name = fields.get("_name_")
    label = f"{type(value).__name__}.{name}" if name else type(value).__name__
    return clipped(f"<{label}: {described(fields.get('_value_'))}>")


def _method(value: types.MethodType) -> str:
    function = value.__func__
    return f"method {function.__qualname__}" if type(function) is types.FunctionType else "method"


def _module(value: types.ModuleType) -> str:
    name = peek(value, "__name__")
    return "module" if name is UNKNOWN else f"module {name}"


_BY_BASE: list[tuple[Any, Formatter]] = [
    (enum.Enum, _member),
    (int, _integer),
    (float, float.__repr__),
    (complex, complex.__repr__),
    (str, lambda value: clipped(repr(str.__getitem__(value, slice(LONGEST))))),
    (bytes, lambda value: clipped(repr(bytes.__getitem__(value, slice(LONGEST))))),
    ((type(None), range), _library_value),
    (FUNCTIONS, lambda value: f"function {getattr(value, '__name__', '')}"),
    (types.MethodDescriptorType, lambda value: f"function {value.__qualname__}"),
    (types.MethodType, _method),
    (type, lambda value: f"class {vars(type)['__name__'].__get__(value)}"),
    (types.ModuleType, _module),
    ((property, classmethod, staticmethod), lambda value: type(value).__name__),
]
