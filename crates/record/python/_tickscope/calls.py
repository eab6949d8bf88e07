"""Calls of the functions that `--born`, `--dies` and `--tick` name."""

from __future__ import annotations

import os
from types import FrameType
from typing import Any

from .holds import Hold
from .lives import Entity, is_named
from .settings import Settings, fits
from .sites import Site


class Call:
    """One that is under way."""

    __slots__ = (
        "awaiting",
        "born",
        "frame_key",
        "is_born",
        "is_dies",
        "is_tick",
        "options",
        "result",
        "site",
        "victims",
    )

    def __init__(self, site: Site, frame: FrameType, options: list[str]) -> None:
        self.site = site
        self.frame_key = id(frame)
        self.options = options
        self.is_born = any(option.startswith("--born") for option in options)
        self.is_dies = any(option.startswith("--dies") for option in options)
        self.is_tick = any(option.startswith("--tick") for option in options)
        # Those that it may be the death of, the likeliest first.
        self.victims: list[tuple[Entity, object]] = []
        self.result: object = None
        # Holds that were made before the life that they are for had begun.
        self.awaiting: list[Hold] = []
        # The lives that calls inside it have begun.
        self.born: list[Entity] = []


class Matcher:
    def __init__(self, settings: Settings) -> None:
        named = {"born": settings.born, "dies": settings.dies, "tick": settings.tick}
        self._wanted = [(option, name) for option, names in named.items() for name in names]
        self._known: dict[tuple[Site, Any], list[str]] = {}

    def options(self, site: Site, arguments: tuple[Any, ...]) -> list[str]:
        """Those that name the function, for this `self`. An override or an inherited method counts."""
        kind = type(arguments[0]) if site.names[1] else None
        if kind is not None and issubclass(kind, type):
            kind = arguments[0]
        if (site, kind) not in self._known:
            fitting = [f"--{option} {name}" for option, name in self._wanted if _fits(name, site, kind)]
            self._known[site, kind] = fitting
        return self._known[site, kind]


def _fits(wanted: str, site: Site, kind: type | None) -> bool:
    module = os.path.splitext(site.file.name)[0].replace("/", ".").removesuffix(".__init__")
    owner, _, function = wanted.rpartition(".")
    is_of_its_type = kind is not None and site.names[0].rpartition(".")[2] == function and is_named(kind, owner)
    return is_of_its_type or fits(wanted, f"{module}.{site.names[0]}")
