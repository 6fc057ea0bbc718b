# The player walks into lava, and the solver finds the way over it.
load cave.game.json
call player level.markers ["Draught"] "smell":"sulphur"

# The ramp is a tile's shape, and the lava a class that a selector names.
hold player move_x 1
until player platformer.hazard
hold player move_x 0

# A zone lies at a marker.
call player character.control.teleport [{"spawn":"Draught"}]
until player character.zone "zone":"draught"

call player character.control.teleport [{"spawn":"Mouth"}]
step 10
read player platformer.position@1 0.15 2.1
solve 65
hash fb743db48d1bff53
