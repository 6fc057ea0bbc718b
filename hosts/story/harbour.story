# The player gets past a gate, a low beam and a guard, climbs a tower, and falls up on to a roof.
load harbour.game.json

# A ray sees the gate 2 m away, which then stops the player.
read player sensors.rays@1 2 5
hold player move_x 1
step 60
read player character.position@1 1.7 0 0
read player character.material@1 1

# It passes the gate once it ignores that layer, but is too tall for the beam at x = 4.
call player character.control.setIgnores [["gate"]]
step 60
read player character.position@1 3.7 0 0

# At half its size it walks under, and into the guard, who is solid and does not give way.
call player character.control.setSize [0.2,0.9]
step 90
read player character.position@1 7.3 0 0
read guard character.position@1 8 0 0
call player physics.world.raycast [[6,2,0],[-1,0,0],9,{"ignores":["gate"]}] "layer":null

# The guard is sent away.
hold player move_x 0
call guard navigation.goTo [[10,0,2]]
until guard navigation.arrived
read guard character.position@1 9.9 0 1.9

# A dash lasts until the breath is spent.
call player character.control.setMode ["dash"] "dash"
until player character.mode "reason":"cost"
read player game.breath@1 0

# A gust moves the player by its speed times its duration.
call player character.control.addMove [{"id":"gust","velocity":[4,0,0],"duration":0.5}]
step 40
read player character.position@1 9.3 0 0

# Meanwhile the raft tilts by 0.3 radians, and the sailor keeps its place 1 m from the middle.
write raft platform.angular_velocity@1 0 0 0.3
step 60
write raft platform.angular_velocity@1 0 0 0
read sailor character.position@1 -6.12 0.53 0

# The ladder leads up the tower.
hold player move_x 1
until player character.mode "to":"ladder"
until player character.mode "to":"walk"
step 5
read player character.position@1 12.25 3

# Beyond that, down is up, and the player comes to stand under the roof.
hold player jump 1
until player character.zone "zone":"updraught"
hold player move_x 0
step 120
read player character.up@1 0 -1 0
read player character.position@1 19.1 7
hash 0e4e55d07f0ff49e
