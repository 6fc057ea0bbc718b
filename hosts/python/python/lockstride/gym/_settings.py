"""The arguments that both environments take."""

import difflib
import math
import operator
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, TypeAlias, TypedDict

from .._errors import InvalidError
from .._native import Game

Level: TypeAlias = str | PathLike[str] | Game

DEFAULT_ENDS = ("goal", "hazard", "fall")
DEFAULT_REWARDS = {"goal": 1.0, "progress": 1.0, "hazard": -1.0, "fall": -1.0}
AXIS = (-1.0, 0.0, 1.0)
BUTTON = (0.0, 1.0)
LOOKS = {"look_yaw": tuple(eighth * math.pi / 4 for eighth in range(-4, 4)), "look_pitch": (-0.4, 0.0, 0.4, 0.8, 1.2)}
MAX_COUNT = 2**32 - 1


class Settings(TypedDict, total=False):
    """A field is a column of the player, or one of its numbers: `platformer.position@1[0]`.

    An outcome is `goal`, `hazard`, `fall` or the topic of an event about the player.
    """

    mods: Sequence[str | PathLike[str]]
    """As for `Game.load`."""
    config: Mapping[str, Mapping[str, Any]] | None
    """As for `Game.load`. It can add the kit `sensors` to a game."""
    actions: Sequence[str] | Mapping[str, Sequence[float]] | None
    """Their names, or the values of each. An axis has -1, 0 and 1 by default, a look some angles, and a button 0 and 1."""
    continuous: bool
    """Whether an action is a number from -1 to 1, which spans its values, and not the index of one."""
    observe: Sequence[str] | None
    """The fields of an observation. By default they are the sensors, and then the velocity."""
    info: Sequence[str]
    """Fields to put in `info`."""
    rewards: Mapping[str, float]
    """A weight for each of some outcomes, `progress`, `seconds`, or the growth of a field of one number."""
    ends: Sequence[str]
    """The outcomes that terminate an episode."""
    frame_skip: int
    """The ticks in a step, 1 by default."""
    max_episode_steps: int | None
    """The steps after which an episode is truncated. By default they make a minute."""
    record: bool
    """Whether inputs are kept for `replay`."""
    threads: int
    """As for `Game.set_threads`."""
    render_mode: None
    """Gymnasium's tools pass this. Nothing is rendered."""


def check_keys(settings: Settings) -> None:
    for key in settings.keys() - Settings.__optional_keys__:
        near = difflib.get_close_matches(key, Settings.__optional_keys__, 1)
        raise TypeError(f"unknown argument `{key}`" + "".join(f"; did you mean `{name}`?" for name in near))
    if settings.get("render_mode") is not None:
        raise InvalidError("there is no `render_mode`; save a replay, and draw that")


def load(level: Level, settings: Settings) -> Game:
    mods = settings.get("mods", ())
    config = settings.get("config")
    if not isinstance(level, Game):
        return Game.load(level, mods, config=config)
    if mods or config:
        raise InvalidError("`mods` and `config` are for paths; give them to `Game.load` for a game")
    return level


def actions_of(game: Game, settings: Settings) -> dict[str, tuple[float, ...]]:
    """The values of each action."""
    chosen = settings.get("actions")
    if isinstance(chosen, Mapping):
        return {name: tuple(map(float, values)) for name, values in chosen.items()}
    kind, _ = game.locate("player")
    (layout,) = (table for table in game.layout()["kinds"] if table["name"] == kind)
    if chosen is None:
        # In 2D `move_y` says these. In 3D the look only turns the move, unless there is a rope to aim.
        idle = ["move_up", "move_down"] if kind == "platformer" else [] if "grapple" in layout["buttons"] else [*LOOKS]
        chosen = [name for name in layout["axes"] + layout["buttons"] if name not in idle]
    return {name: LOOKS.get(name, AXIS) if name in layout["axes"] else BUTTON for name in names(chosen)}


def names(given: Sequence[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def count(name: str, value: int, least: int = 1, most: int = MAX_COUNT) -> int:
    if not least <= operator.index(value) <= most:
        raise InvalidError(f"`{name}` must be at least {least} and at most {most}, not {value}")
    return value
