"""What a search of a level tells."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._native import Game

Outcome: TypeAlias = Literal["solved", "exhausted", "timeout", "memory"]
"""Why a search ended. Only the first is a proof, since nearby states are merged."""


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a search has come."""

    passes: int
    """Those that it has begun. Each merges less than the one before."""
    grain: float
    """How near two positions may be merged in this pass, in tiles or metres."""
    expanded: int
    """The states that it has expanded, in all passes."""
    open: int
    """Those of this pass that wait."""
    memory: int
    """The bytes that this pass holds."""
    gap: float | None
    """The least so far between the player and a goal."""
    nearest: list[float] | None
    """The player's position then."""


@dataclass(frozen=True, slots=True, eq=False)
class Route:
    """Input that has taken the player of a fresh game to a goal, and past no hazard."""

    script: str
    """As `lockstride run --script` takes it."""
    ticks: int
    actions: list[str]
    inputs: NDArray[np.float32]
    """A row for each tick, and a column for each action."""
    path: NDArray[np.float64]
    """The player's position at the start, and after each tick."""

    def play(self, game: Game) -> None:
        """Steps a game through it, from the state that was searched."""
        for row in self.inputs.tolist():
            game.set_input("player", dict(zip(self.actions, row, strict=True)))
            game.step()


@dataclass(frozen=True, slots=True, eq=False)
class Solution:
    """The answer of `Game.solve`."""

    outcome: Outcome
    route: Route | None
    progress: Progress


@dataclass(frozen=True, slots=True, eq=False)
class Reach:
    """The answer of `Game.reach`."""

    outcome: Outcome
    """That of its last pass."""
    is_whole: bool
    """Whether a pass of its `grain` ran out of states. If not, the player may get further."""
    grain: float
    has_goal: bool
    """Whether the level has one."""
    route: Route | None
    """A way to a goal, if one is reached."""
    traps: NDArray[np.float64]
    """A position in each cell where the player can come to rest, and from which it never gets to a goal."""
    missed_markers: list[dict[str, Any]]
    """Those that it never touched, as the service `level.markers` gives them."""
    swept: NDArray[np.float64]
    """For each cell that it has been in, the least and the greatest corner of the box that its body swept there."""
    cell: float
    """The side of one, in tiles or metres."""
    progress: Progress
