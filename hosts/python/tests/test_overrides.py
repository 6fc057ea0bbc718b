"""`seed=` and `config=`."""

import json
import pickle
from typing import Any

import numpy as np
import pytest

from conftest import ROOT, load, room
from lockstride import Game, InvalidError


def platformer(**config: Any) -> list[dict[str, Any]]:
    return [{"id": "physics.platformer", "config": config}]


def test_overrides_give_the_game_that_a_file_with_them_gives() -> None:
    written = room(seed=1, kits=platformer(runSpeed=3, gravity=9, modes={"fly": {"enabled": True, "speed": 4}}))
    config = {"physics.platformer": {"jumpSpeed": np.float64(19), "gravity": None, "modes": {"fly": {"speed": 5}}}}
    meant = room(
        seed=2**64 - 1, kits=platformer(runSpeed=3, jumpSpeed=19, modes={"fly": {"enabled": True, "speed": 5}})
    )
    changed = Game.load_str(json.dumps(written), seed=2**64 - 1, config=config)
    games = [load(meant), changed, pickle.loads(pickle.dumps(changed))]
    for game in games:
        game.step(200)
    assert len({(game.fingerprint(), game.hash()) for game in games}) == 1
    assert changed.fingerprint() != load(written).fingerprint()


def test_a_file_takes_them_too_and_an_unlisted_kit_is_added() -> None:
    path = ROOT / "examples" / "crowd.game.json"
    assert len({Game.load(path, seed=seed).hash() for seed in [1, 2, np.int64(2)]}) == 2
    sensing = Game.load(path, config={"sensors": {"window": [3, 3]}})
    assert sensing.column("sensors.window@1").shape[1] == 9


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"config": {"physics.platformer": {"jumpSped": 1}}}, r"^config:.*jumpSped.*did you mean `jumpSpeed`"),
        ({"config": {"physics.platformer": {"gravity": "low"}}}, r"^config:.*physics\.platformer\.gravity: "),
        ({"config": {"physics.platfromer": {}}}, r"^config:.*did you mean `physics\.platformer`"),
        ({"config": {"jumpSpeed": 3}}, "the settings of the kit `jumpSpeed`, as an object"),
        ({"config": [1]}, "for each kit's id"),
        ({"seed": -1}, "`seed` is a whole number"),
        ({"seed": 1.5}, "`seed` is a whole number"),
    ],
)
def test_a_fault_names_its_key(overrides: dict[str, Any], message: str) -> None:
    with pytest.raises(InvalidError, match=message):
        Game.load_str(json.dumps(room()), **overrides)


def test_a_fault_in_the_file_keeps_its_line() -> None:
    text = '{\n"kits": [{"id": "physics.platformer",\n"config": {"runSped": 1}}]}'
    with pytest.raises(InvalidError, match=r"^game:3:12: kits\[0\]\.config\.runSped"):
        Game.load_str(text, config={"physics.platformer": {"jumpSpeed": 1}})
