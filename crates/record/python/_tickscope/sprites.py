"""pygame needs no options: a sprite is an entity, `kill` is its death, and each frame that is shown is a tick."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from . import rewrite
from .lifecycle import Lifecycle
from .settings import last_names
from .shield import Shield


def attach(pygame: Any, shield: Shield) -> None:
    recorder = shield.recorder
    settings = recorder.settings
    sprite = pygame.sprite.Sprite
    if not settings.entity and not settings.born:
        recorder.lives.add_kind(sprite)
    if "kill" in last_names(settings.dies) or not (settings.dies or settings.flags):
        rewrite.checkers.update(["alive", "groups"])
        recorder.touches.may_resume = True
        _after(sprite, "kill", shield, _killed)
        _after(sprite, "add_internal", shield, _added)
    if not settings.tick:
        _attach_ticks(pygame, shield)


def _killed(shield: Shield, frame: FrameType, sprite: object, *_: object) -> None:
    entity = shield.recorder.lives.entity(sprite, frame)
    named = [name for name in shield.recorder.settings.dies if name.endswith("kill")]
    if entity:
        shield.recorder.lives.matched.update(f"--dies {name}" for name in named)
        Lifecycle(shield.recorder).kill(frame, entity, sprite)


def _added(shield: Shield, frame: FrameType, sprite: object, *_: object) -> None:
    entity = shield.recorder.lives.entity(sprite, frame)
    if entity and entity.is_dead and not shield.recorder.settings.born:
        Lifecycle(shield.recorder).revive(frame, entity)


def _attach_ticks(pygame: Any, shield: Shield) -> None:
    has_shown = False

    def shown(*_: object) -> None:
        nonlocal has_shown
        has_shown = True
        shield.recorder.end_tick()
        shield.recorder.begin_tick()

    def polled(*_: object) -> None:
        """A game that shows nothing still reads its input once in a frame."""
        if not has_shown:
            shield.recorder.end_tick()
            shield.recorder.begin_tick()

    for name in ("flip", "update"):
        _after(pygame.display, name, shield, shown)
    for name in ("get", "pump"):
        _after(pygame.event, name, shield, polled)


def _after(owner: object, name: str, shield: Shield, note: Callable[..., None]) -> None:
    original = getattr(owner, name)

    @functools.wraps(original)
    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        try:
            result = original(*arguments, **keywords)
        except BaseException as error:
            # The game's traceback is to have no frame of ours.
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            raise
        shield.run(note, shield, sys._getframe(1), *arguments)
        return result

    setattr(owner, name, wrapper)
