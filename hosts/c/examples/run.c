// Runs a platformer to the right for a second, and prints its landings and where it ends.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <lockstride.h>

static const char *const GAME =
    "{\"kits\": [{\"id\": \"physics.platformer\"}],"
    " \"level\": {\"rows\": [\".@.....\", \".......\", \".######\"]},"
    " \"entities\": [{\"name\": \"player\", \"kind\": \"platformer\", \"position\": \"spawn\"}]}";

static void check(LockstrideStatus status) {
    if (status != LOCKSTRIDE_STATUS_OK) {
        fprintf(stderr, "%s\n", lockstride_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    LockstrideGame game;
    LockstrideEntity player;
    LockstrideColumn positions;
    check(lockstride_load_str(GAME, NULL, 0, &game));
    check(lockstride_find(game, "player", &player));
    check(lockstride_column_as(game, "platformer", "platformer.position@1", LOCKSTRIDE_SCALAR_F64, 2, &positions));
    check(lockstride_set_action(game, player, "move_x", 1));

    for (int tick = 1; tick <= 60; tick++) {
        const LockstrideEvent *events;
        size_t count;
        check(lockstride_step(game));
        check(lockstride_events(game, "platformer.landed", &events, &count));
        for (size_t i = 0; i < count; i++) {
            printf("tick %d: entity %" PRIu64 " landed %s\n", tick, events[i].entity, events[i].payload);
        }
    }

    const double *position = positions.data; // It has followed every step.
    printf("the player is at (%.2f, %.2f)\n", position[0], position[1]);
    check(lockstride_free(game));
    return EXIT_SUCCESS;
}
