// Levels: copied out, searched, and played against a replay.
#include "support.h"

#define RAMP                                                                                                           \
    "{\"kits\": [{\"id\": \"physics.platformer\"}], \"level\": {\"rows\": [\"@./X\", \"####\"]},"                      \
    " \"entities\": [{\"name\": \"player\", \"kind\": \"platformer\", \"position\": \"spawn\"}]}"

static const char *const TAR = "{\"id\": \"tar\", \"data\": {\"materials\": [{\"id\": \"default\", \"speed\": 0.5}]}}";

static void a_level_is_copied_to_draw(LockstrideGame ramp) {
    LockstrideGame yard = load(STORY);
    LockstrideTiles tiles;
    LockstrideNumbers numbers;
    OK(lockstride_tiles(ramp, &tiles));
    CHECK(tiles.left == 0 && tiles.top == 0 && tiles.width == 4 && tiles.height == 2);
    CHECK(memcmp(tiles.cells, (const uint8_t[]){0, 0, 0, 5, 1, 1, 1, 1}, 8) == 0);
    OK(lockstride_shapes(ramp, &numbers));
    CHECK(numbers.count == 9 && numbers.data[0] == 1);
    for (int x = 1; x < 9; x += 2) CHECK(numbers.data[x] == 2 || numbers.data[x] == 3);
    OK(lockstride_triangles(yard, &numbers));
    CHECK(numbers.count == 12 * 9 && numbers.data[0] * numbers.data[0] == 50 * 50);

    OK(lockstride_triangles(ramp, &numbers));
    OK(lockstride_tiles(yard, &tiles));
    CHECK(numbers.count == 0 && tiles.width == 0);
    OK(lockstride_free(yard));
}

static void a_registry_names_its_indexes(LockstrideGame game) {
    const char *json;
    OK(lockstride_register(game, "materials", "{\"id\": \"ice\"}"));
    OK(lockstride_entries(game, "materials", &json));
    const char *first = strstr(json, "\"default\"");
    CHECK(first && strstr(first, "\"ice\""));
    FAILS(UNKNOWN, "`materials`", lockstride_entries(game, "material", &json));
}

static bool step_and_stop(void *game, const char *json) {
    CHECK(has_field(json, "passes", "1"));
    step(*(LockstrideGame *)game, 1);
    return false;
}

static const char *pass(void *user, const LockstrideQuestion *question) {
    (void)user, (void)question;
    return NULL;
}

static void a_search_plays_copies_from_the_present_state(LockstrideGame game) {
    LockstrideSearch options = {.seconds = 1e9};
    const char *json;
    step(game, 7);
    uint64_t hash = hash_of(game), tick;
    OK(lockstride_solve(game, &options, &json));
    CHECK(has_field(json, "solved", "true") && strstr(json, "{\\\"tick\\\": 7,") && hash_of(game) == hash);
    OK(lockstride_reach(game, &options, &json));
    CHECK(has_field(json, "goal", "true") && has_field(json, "traps", "[]"));

    OK(lockstride_reach(game, &(LockstrideSearch){.seconds = 1e9, .memory = 1}, &json));
    CHECK(has_field(json, "outcome", "memory"));
    OK(lockstride_reach(game, &(LockstrideSearch){.seconds = 1e-12}, &json));
    CHECK(has_field(json, "outcome", "timeout"));
    OK(lockstride_reach(game, &(LockstrideSearch){1e9, 0, step_and_stop, &game}, &json));
    OK(lockstride_tick(game, &tick));
    CHECK(has_field(json, "outcome", "timeout") && tick == 8);

    FAILS(NULL, "`options`", lockstride_solve(game, NULL, &json));
    FAILS(INVALID, "`seconds`", lockstride_solve(game, &(LockstrideSearch){0}, &json));
    OK(lockstride_tap(game, HOOK, "idle", 0, pass, NULL, NULL));
    FAILS(INVALID, "the tap `idle`", lockstride_solve(game, &options, &json));
}

static void a_replay_shows_where_a_mod_changes_the_run(LockstrideGame game) {
    LockstrideGame modded;
    LockstrideBytes replay;
    const char *json;
    OK(lockstride_load_str(RAMP, &TAR, 1, &modded));
    OK(lockstride_start_recording(game, 10, 0));
    OK(lockstride_set_action(game, player_of(game), "move_x", 1));
    step(game, 20);
    OK(lockstride_stop_recording(game, &replay));

    OK(lockstride_check_replay(game, replay.data, replay.size, false, &json));
    CHECK(has_field(json, "divergence", "null") && has_field(json, "tick", "20") && has_field(json, "complete", "true"));
    FAILS(FAULTS, "tar", lockstride_check_replay(modded, replay.data, replay.size, false, &json));
    OK(lockstride_check_replay(modded, replay.data, replay.size, true, &json));
    CHECK(has_field(json, "divergence", "{\"after\":0,\"tick\":10}"));
    FAILS(FAULTS, "replay", lockstride_check_replay(game, "nonsense", 8, false, &json));
    OK(lockstride_free(modded));
}

int main(void) {
    void (*const tests[])(LockstrideGame) = {
        a_level_is_copied_to_draw,
        a_registry_names_its_indexes,
        a_search_plays_copies_from_the_present_state,
        a_replay_shows_where_a_mod_changes_the_run,
    };
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        LockstrideGame game;
        OK(lockstride_load_str(RAMP, NULL, 0, &game));
        tests[i](game);
        OK(lockstride_free(game));
    }
    return EXIT_SUCCESS;
}
