"""Moves thousands of things through game levels, to the same bits on every run, thread count and CPU."""

from ._errors import BusyError, DivergenceError, Error, FullError, InvalidError, StaleError, UnknownError
from ._native import Game, Playback, Replay, Rows, Snapshot
from ._records import BoxOverlaps, CapsuleOverlaps, Divergence, Event, Question, RayHits, Tiles, Verdict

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
    "Question",
    "RayHits",
    "Replay",
    "Rows",
    "Snapshot",
    "StaleError",
    "Tiles",
    "UnknownError",
    "Verdict",
]
