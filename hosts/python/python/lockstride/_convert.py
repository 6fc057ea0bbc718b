"""The conversions of the extension module that are simpler in Python."""

import json
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InvalidError
from ._native import Game, Replay
from ._records import Event, Question


def to_json(value: object) -> str:
    try:
        return json.dumps(value, allow_nan=False, default=_plain)
    except ValueError as error:
        raise InvalidError(str(error)) from None


def from_json(text: str) -> Any:
    return json.loads(text)


def to_events(text: str) -> list[Event]:
    return [Event(*fields) for fields in json.loads(text)]


def to_question(hook: str, tap: str, entity: int | None, payload: str) -> Question:
    return Question(hook, tap, entity, json.loads(payload))


def to_inputs(values: ArrayLike, actions: int) -> NDArray[np.float32]:
    return np.require(_table(values, "the inputs", actions), np.float32, ["C", "A"])


def to_rows(values: ArrayLike, column: str, dtype: str, width: int) -> bytes:
    """Floats may round, but an integer column takes only what it can hold exactly."""
    given = _table(values, f"`{column}`", width)
    with np.errstate(invalid="ignore", over="ignore"):
        rows = given.astype(dtype, copy=False)
    if rows.dtype.kind != "f" and not np.array_equal(rows, given):
        raise InvalidError(f"`{column}`: {given[rows != given][0]} does not fit the type {rows.dtype}")
    return rows.tobytes()


def to_queries(*arguments: tuple[str, ArrayLike, int | None]) -> tuple[tuple[int, ...], NDArray[np.float64]]:
    """Broadcasts arguments together, and lays each query's numbers side by side.

    Each is a name, the values and the length of their last axis, or `None` for single numbers.
    """
    parts = []
    for name, values, width in arguments:
        array = _real(values, f"`{name}`")
        if width and array.shape[-1:] != (width,):
            raise InvalidError(f"`{name}`: expected the shape (..., {width}), found {array.shape}")
        if not np.isfinite(array).all():
            raise InvalidError(f"`{name}`: expected finite numbers")
        parts.append(array if width else array[..., None])
    try:
        shape = np.broadcast_shapes(*(part.shape[:-1] for part in parts))
    except ValueError:
        shapes = ", ".join(f"`{name}` {np.shape(values)}" for name, values, _ in arguments)
        raise InvalidError(f"the shapes do not broadcast: {shapes}") from None
    table = np.empty((*shape, sum(part.shape[-1] for part in parts)))
    np.concatenate([np.broadcast_to(part, (*shape, part.shape[-1])) for part in parts], axis=-1, out=table)
    return shape, table.ravel()


def to_indexes(values: ArrayLike | slice, what: str, count: int) -> NDArray[np.uintp]:
    """Indexes, a mask or a slice, which pick among so many as they would in NumPy."""
    if isinstance(values, slice):
        return np.arange(*values.indices(count)).astype(np.uintp)
    array = np.atleast_1d(values)
    if array.ndim != 1:
        raise InvalidError(f"the {what}s: expected one dimension, found the shape {array.shape}")
    if array.dtype.kind == "b":
        if len(array) != count:
            raise InvalidError(f"the mask has {len(array)} items for {count} {what}s")
        return np.flatnonzero(array).astype(np.uintp)
    if not len(array):
        return np.empty(0, np.uintp)
    if array.dtype.kind not in "iu":
        raise TypeError(f"the {what}s: expected whole numbers or booleans, found {array.dtype}")
    for index in int(array.min()), int(array.max()):
        if not -count <= index < count:
            raise InvalidError(f"there is no {what} {index} among {count}")
    indexes = array.astype(np.intp)
    return np.where(indexes < 0, indexes + count, indexes).astype(np.uintp)


@contextmanager
def recording(game: Game, path: PathLike[str], **settings: int | None) -> Iterator[None]:
    """The path is tried first, so that a bad one does not cost the run. An old file stays until the new one is whole."""
    with tempfile.TemporaryFile(dir=os.path.dirname(path) or "."):
        game.start_recording(**settings)
    try:
        yield
    finally:
        Replay(game.stop_recording()).write(path)


def _real(values: ArrayLike, what: str) -> NDArray[Any]:
    array = np.asarray(values)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{what}: expected real numbers, found {array.dtype}")
    return array


def _table(values: ArrayLike, what: str, width: int) -> NDArray[Any]:
    array = _real(values, what)
    if array.shape[1:] != (width,) and not (array.ndim == 1 and (width == 1 or array.size == 0)):
        raise InvalidError(f"{what}: expected the shape (rows, {width}), found {array.shape}")
    return array


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a game takes only what JSON can hold, and not a {type(value).__name__}")
