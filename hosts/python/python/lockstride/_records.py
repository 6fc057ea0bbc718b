"""What a game tells and asks its host."""

from dataclasses import dataclass
from typing import Any, TypedDict


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened in a tick."""

    seq: int
    """Its number among all the game's events, from 0."""
    tick: int
    """The game's tick after the step that delivered it."""
    topic: str
    entity: int | None
    """The handle of the entity that it is about."""
    payload: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Question:
    """What a hook asks a tap."""

    hook: str
    tap: str
    """The id of the tap that is asked."""
    entity: int | None
    """The handle of the entity that it is about."""
    payload: dict[str, Any]
    """Its fields, with the changes of those who were asked before."""


class Verdict(TypedDict, total=False):
    """A tap's answer: `cancel` with a `reason`, or the fields to `set`."""

    cancel: bool
    reason: str
    set: dict[str, Any]
