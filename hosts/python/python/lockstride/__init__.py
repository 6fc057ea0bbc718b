"""Moves thousands of things through game levels, to the same bits on every run, thread count and CPU."""

from ._errors import BusyError, DivergenceError, Error, FullError, InvalidError, StaleError, UnknownError
from ._native import Game, Playback, Replay, Rows, Snapshot
from ._records import BoxOverlaps, CapsuleOverlaps, Divergence, Event, Question, RayHits, Tiles, Verdict
from ._search import Progress, Reach, Route, Solution

__all__ = [
    "BoxOverlaps",
    "BusyError",
    "CapsuleOverlaps",
    "Divergence",
    "DivergenceError",
    "Error",
    "Event",
    "FullError",
    "Game",
    "InvalidError",
    "Playback",
    "Progress",
    "Question",
    "RayHits",
    "Reach",
    "Replay",
    "Route",
    "Rows",
    "Snapshot",
    "Solution",
    "StaleError",
    "Tiles",
    "UnknownError",
    "Verdict",
]
