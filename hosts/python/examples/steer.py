"""Steers 1,000 bodies through a course from NumPy, and counts those that reach the goal."""

import json

import numpy as np

import lockstride

GROUNDED = 1
HIT_WALL = 8
COURSE = {
    "kits": [{"id": "physics.platformer"}],
    "level": {
        "rows": [
            "..............................",
            "..................#..........X",
            "........#.........#..........X",
            "##############################",
        ]
    },
    "entities": [{"kind": "platformer", "count": 1000, "position": [1, 2]}],
}


def main() -> None:
    game = lockstride.Game.load_str(json.dumps(COURSE))
    flags = game.column("platformer.flags@1")  # A view, which follows every step.
    patience = np.random.default_rng(7).integers(1, 25, len(flags))  # The ticks for which each holds a jump.
    holding = np.zeros_like(patience)
    inputs = np.ones((len(flags), 2), np.float32)
    arrived: set[int | None] = set()

    for _ in range(600):
        is_stuck = (flags & (GROUNDED | HIT_WALL)) == GROUNDED | HIT_WALL
        holding = np.where(is_stuck & (holding < 0), patience, holding - 1)
        inputs[:, 1] = holding > 0
        game.set_inputs("platformer", ["move_x", "jump"], inputs)
        game.step()
        arrived.update(event.entity for event in game.events("platformer.goal"))

    made_it = np.isin(game.column("entity.handle@1", kind="platformer"), np.array(list(arrived)))
    print(f"{made_it.sum()} of {len(flags)} reached the goal")
    print(f"they held jump for {patience[made_it].min()} ticks or more")
    print(f"state hash {game.hash()}")


if __name__ == "__main__":
    main()
