# The player crosses a hill, a chasm and a pond, and a goat follows it up the hill.
load hills.game.json paddle.mod.json
call player level.markers [] "name":"spawn"
call player physics.tiles.shapes [[3,4]] "class":"solid"

# Its rays meet the slope on the right, the floor below, the level's edge on the left, and nothing above.
read player sensors.hits@1 6 1 1 0
read player sensors.window@1 0 0 0 0 0 0 1 1 1

# It walks up the slope with no jump, and over the ice, until the fence at x = 10 stops it. It is 0.7 wide.
hold player move_x 1
step 120
read player platformer.position@1 9.3 2.1
read player character.material@1 1
call player physics.tiles.raycast [[9.5,2.5],[2,0]] "layer":"fence"

# The goat finds its own way up. It is solid, so it arrives beside the player.
call goat navigation.goTo [{"follow":"player"}]
until goat navigation.arrived
read goat platformer.position@1 8.6 2.1
call goat navigation.stop []

# Only the player may pass the fence, and a shove puts it on the ferry.
hold player move_x 0
call player character.control.setIgnores [["fence"]]
call player character.control.addMove [{"id":"shove","velocity":[7,0],"duration":0.5}]
step 40
read player platformer.position@1 12.8 2.1

# The ferry runs its route of 4 tiles, with its rider.
write ferry route.rate@1 1
step 70
read ferry mover.position@1 16 3
read player platformer.position@1 16.8 2.1

# In the pond the mod's mode starts, and slows it to 2 tiles a second.
hold player move_x 1
until player character.mode "to":"paddle"
step 60
read player platformer.velocity@1 2

# Once the goat has the player's whole state, the two have one hash.
hold player move_x 0
step 1
call goat character.control.copyFrom ["player"]
call goat character.control.hash [] "64c31da7945cd17d"
call player character.control.hash [] "64c31da7945cd17d"

# A respawn takes the player back to the start, on foot.
call player character.control.respawn []
call player character.control.mode [] "walk"
read player platformer.position@1 1.15 4.1
step 1
hash 79d866c863f1f933
