"""What a game tells and asks its host."""

from dataclasses import dataclass
from typing import Any, NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray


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


class Divergence(NamedTuple):
    """Where a game first failed to match the hashes of a replay."""

    after: int
    """The last tick at which it matched."""
    tick: int
    """The first at which it is known not to."""


@dataclass(frozen=True, slots=True, eq=False)
class Tiles:
    """A 2D level."""

    origin: tuple[int, int]
    """The x and y of `cells[0, 0]`."""
    size: tuple[int, int]
    """Its width and height."""
    cells: NDArray[np.uint8]
    """What fills each cell, by row and column: 0 empty, 1 solid, 2 one-way, 3 ladder, 4 hazard, 5 goal."""


@dataclass(frozen=True, slots=True, eq=False)
class RayHits:
    """What each ray met first. Each array has the shape of the rays, and zeros for a miss unless it says so."""

    hit: NDArray[np.bool_]
    distance: NDArray[np.float64]
    """For a miss, the ray's whole length."""
    point: NDArray[np.float64]
    """For a miss, the ray's end."""
    normal: NDArray[np.float64]
    entity: NDArray[np.uint64]
    """The handle of what was hit, or 0 for the level."""
    material: NDArray[np.uint8]
    """An index into `entries("materials")`."""


@dataclass(frozen=True, slots=True, eq=False)
class BoxOverlaps:
    """What some 2D boxes overlap. `count` has the shape of the boxes, and the others a row for each overlap."""

    count: NDArray[np.int64]
    query: NDArray[np.int64]
    """The flat index of the box, in rising order."""
    cell: NDArray[np.int64]
    """The x and y of a tile, or zeros for an entity."""
    entity: NDArray[np.uint64]
    """The handle of a body or a mover, or 0 for a tile."""


@dataclass(frozen=True, slots=True, eq=False)
class CapsuleOverlaps:
    """What some 3D capsules overlap. `count` has the shape of the capsules, and the others a row for each contact."""

    count: NDArray[np.int64]
    query: NDArray[np.int64]
    """The flat index of the capsule, in rising order. A capsule's deepest contact comes first."""
    depth: NDArray[np.float64]
    point: NDArray[np.float64]
    normal: NDArray[np.float64]
    """From the point toward the capsule's axis."""
    entity: NDArray[np.uint64]
    """The handle of a piece, a platform or a character, or 0 for the level."""
    material: NDArray[np.uint8]
    """An index into `entries("materials")`."""
