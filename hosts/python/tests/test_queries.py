"""Rays and overlaps from arrays, held against the services that answer one at a time."""

import numpy as np
import pytest

from conftest import ROOT, load, room, runs_beside
from lockstride import Game, InvalidError

LEDGES = {
    "kits": [{"id": "physics.platformer"}],
    "level": {
        "rows": ["#.......", "#....g..", "#.......", "###^^###"],
        "legend": {"g": {"tile": "solid", "layer": "glass", "material": "ice"}},
    },
    "data": {"materials": [{"id": "ice", "friction": 0.1}]},
    "entities": [
        {"name": "player", "kind": "platformer", "position": [2, 2.1]},
        {"name": "raft", "kind": "mover", "position": [6, 2], "size": [1, 0.5]},
    ],
}


@pytest.fixture
def ledges() -> Game:
    return load(LEDGES)


@pytest.fixture(scope="module")
def town() -> Game:
    game = Game.load(ROOT / "examples" / "town.game.json")
    game.step(3)
    return game


def places_in(game: Game, count: int) -> np.ndarray:
    """Round the characters, where there is something to hit."""
    random = np.random.default_rng(5)
    return random.choice(game.column("character.position@1"), count) + random.uniform(-1, 1, (count, 3))


def test_2d_rays_give_what_the_service_gives() -> None:
    game = Game.load(ROOT / "examples" / "hills.game.json")
    random = np.random.default_rng(3)
    tiles = game.tiles()
    origins = tiles.origin + random.random((300, 2)) * tiles.size
    deltas = random.normal(size=(300, 2)) * 6
    lengths = np.linalg.norm(deltas, axis=1)
    for mover in game.column("entity.handle@1", kind="mover").tolist():
        game.despawn(mover)
    hits = game.raycast(origins, deltas, lengths)
    assert 30 < hits.hit.sum() < 270
    for i, (origin, delta) in enumerate(zip(origins, deltas, strict=True)):
        one = game.call("physics.tiles.raycast", origin, delta) or {"t": 1, "position": origin + delta}
        assert hits.hit[i] == ("normal" in one)
        assert hits.distance[i] == pytest.approx(one["t"] * lengths[i])
        assert hits.point[i] == pytest.approx(one["position"])
        assert hits.normal[i] == pytest.approx(one.get("normal", [0, 0]))


@pytest.mark.parametrize("characters", [False, True])
def test_3d_rays_give_what_the_service_gives(town: Game, characters: bool) -> None:
    origins = places_in(town, 300) + np.array([0, 1.5, 0])
    directions = np.random.default_rng(3).normal(size=(300, 3))
    hits = town.raycast(origins, directions, 8, characters=characters)
    assert 30 < hits.hit.sum() < 290
    for i, (origin, direction) in enumerate(zip(origins, directions, strict=True)):
        one = town.call("physics.world.raycast", origin, direction, 8, {"characters": characters})
        assert hits.distance[i] == (one["distance"] if one else 8)
        if one:
            assert (hits.point[i].tolist(), hits.entity[i] != 0) == (one["point"], one["entity"] is not None)
            assert hits.normal[i] == pytest.approx(one["normal"])


def test_a_2d_ray_meets_what_its_options_say(ledges: Game) -> None:
    def first(origin: list[float], direction: list[float], **options: object) -> tuple[float, int]:
        hits = ledges.raycast(origin, direction, 6, **options)
        return pytest.approx(float(hits.distance)), int(hits.entity)

    assert first([1.5, 1.5], [2, 0]) == (3.5, 0)
    assert first([1.5, 1.5], [2, 0], ignores="glass") == (6, 0)
    assert first([1.5, 2.25], [1, 0]) == (4.5, ledges.find("raft"))
    assert first([1.5, 2.25], [1, 0], characters=True) == (0.5, ledges.find("player"))
    assert first([1.5, 2.25], [1, 0], classes="hazard") == (6, 0)
    assert first([3.5, 0], [0, 1], classes=["solid", "hazard"]) == (3, 0)
    assert ledges.entries("materials")[ledges.raycast([1.5, 1.5], [1, 0], 6).material]["id"] == "ice"


def test_arguments_broadcast(ledges: Game) -> None:
    origins = np.array([[1.5, 0.5], [2.5, 0.5], [7.5, 0.5]])
    hits = ledges.raycast(origins[:, None], [[-1, 0], [0, 1]], [5, 10])
    assert hits.distance == pytest.approx(np.array([[0.5, 2.5], [1.5, 2.5], [5, 2.5]]))
    assert hits.point.shape == (3, 2, 2)
    assert ledges.raycast(np.zeros((0, 2)), [1, 0], 1).normal.shape == (0, 2)
    assert ledges.overlap_boxes(np.zeros((0, 2)), [1, 1]).cell.shape == (0, 2)


def test_boxes_list_tiles_and_then_entities(ledges: Game) -> None:
    found = ledges.overlap_boxes([[0.5, 2.5], [3, 0], [6, 1.5]], [[2, 1], [1, 1], [1, 1]], characters=True)
    assert found.count.tolist() == [5, 0, 1]
    assert found.query.tolist() == [0, 0, 0, 0, 0, 2]
    assert found.cell[:4].tolist() == ledges.call("physics.tiles.overlap", [0.5, 2.5], [2, 1])
    assert found.entity.tolist() == [0, 0, 0, 0, ledges.find("player"), ledges.find("raft")]
    assert ledges.overlap_boxes([0, 0], [8, 4], classes="hazard").cell.tolist() == [[3, 3], [4, 3]]


def test_capsules_give_what_the_service_gives(town: Game) -> None:
    feet = places_in(town, 200)
    found = town.overlap_capsules(feet, 0.5, 2, characters=True)
    ones = [town.call("physics.world.overlap", place, 0.5, 2, {"characters": True}) for place in feet]
    assert found.count.tolist() == [len(contacts) for contacts in ones]
    assert found.depth.tolist() == [contact["depth"] for contacts in ones for contact in contacts]
    assert found.point.tolist() == [contact["point"] for contacts in ones for contact in contacts]
    assert 0 < np.count_nonzero(found.entity) < len(found.entity)


def test_threads_change_no_answer_and_the_gil_is_free(town: Game) -> None:
    origins = places_in(town, 200_000)
    answers = []
    for threads in 1, 3:
        town.set_threads(threads)
        assert runs_beside(
            lambda: answers.append(town.raycast(origins, [1, -0.2, 0], 50).distance), lambda: "busy" in repr(town)
        )
    assert np.array_equal(*answers)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda game: game.raycast([[0, 0]] * 2, [[1, 0], [0, 0]], 1), r"index 1: .* is no direction"),
        (lambda game: game.raycast([0, np.nan], [1, 0], 1), "`origins`: expected finite"),
        (lambda game: game.raycast([0, 0], [1, 0], -1), "must not be negative"),
        (lambda game: game.raycast([0, 0], [1, 0], 1e12), "not within"),
        (lambda game: game.raycast([0, 0], [1, 0, 0], 1), r"`directions`: expected the shape \(\.\.\., 2\)"),
        (lambda game: game.raycast([[0, 0]] * 2, [[1, 0]] * 3, 1), "do not broadcast"),
        (lambda game: game.raycast([0, 0], [1, 0], 1, classes="hazzard"), "`classes`.*did you mean `hazard`"),
        (lambda game: game.raycast(0, 0, 1), "last axis of 2 or 3"),
        (lambda game: game.raycast([0, 0, 0], [1, 0, 0], 1), "needs the kit `physics.world`"),
        (lambda game: game.overlap_boxes([0, 0], [0, 1]), "each side"),
    ],
)
def test_bad_queries_are_refused(ledges: Game, ask, message: str) -> None:
    with pytest.raises(InvalidError, match=message):
        ask(ledges)


def test_bad_3d_queries_are_refused(town: Game) -> None:
    with pytest.raises(InvalidError, match="index 1: a capsule's radius"):
        town.overlap_capsules([0, 0, 0], [0.5, 2], 2)
    with pytest.raises(InvalidError, match=r"needs the kit `physics\.tiles`"):
        town.raycast([0, 0], [1, 0], 1)


def test_an_answer_too_large_for_memory_is_refused() -> None:
    game = load(room(0, level={"rows": ["#" * 512] * 512}, entities=[]))
    with pytest.raises(InvalidError, match="more than 16777216 overlaps"):
        game.overlap_boxes(np.zeros((100_000, 2)), [512, 512])


def test_the_level_is_copied_out_as_it_is_now(ledges: Game, town: Game) -> None:
    ledges.call("physics.tiles.set", [7, 0], "goal")
    ledges.call("physics.tiles.set", [1, 2], "/")
    tiles = ledges.tiles()
    assert (tiles.origin, tiles.size) == ((0, 0), (8, 4))
    assert tiles.cells[[0, 3]].tolist() == [[1, 0, 0, 0, 0, 0, 0, 5], [1, 1, 1, 4, 4, 1, 1, 1]]
    (slope,) = ledges.call("physics.tiles.shapes", [1, 2])
    assert ledges.shapes().tolist() == [[1, *np.ravel(slope["polygon"])]]
    assert (ledges.triangles(), town.tiles(), town.shapes()) == (None, None, None)

    yard = load({"kits": [{"id": "physics.world"}], "entities": [{"kind": "platform", "size": [2, 2, 2]}]})
    yard.write("platform.position@1", [[5, 0, 0]])
    yard.step()
    corners = yard.triangles()
    assert corners.shape == (12, 3, 3)
    assert (corners.min((0, 1)).tolist(), corners.max((0, 1)).tolist()) == ([4, -1, -1], [6, 1, 1])
