// What each call does when it is used well.
#include "support.h"

static const char *const HEALTH = "{\"id\": \"health\", \"schema\": {\"columns\": [{\"name\": \"game.health@1\","
                                  " \"kind\": \"character\", \"type\": \"f32\", \"default\": 75}]}}";
static const char *const THREE = "{\"kind\": \"character\", \"count\": 3, \"position\": [5, 0, 5]}";

static LockstrideColumn column_of(LockstrideGame game, const char *name) {
    LockstrideColumn column;
    OK(lockstride_column(game, KIND, name, &column));
    return column;
}

static void mods_add_columns_and_change_the_fingerprint(LockstrideGame plain) {
    LockstrideGame game;
    OK(lockstride_load_str(read_text(STORY), &HEALTH, 1, &game));
    LockstrideColumn health = column_of(game, "game.health@1");
    CHECK(health.scalar == LOCKSTRIDE_SCALAR_F32 && health.width == 1 && *(const float *)health.data == 75);
    const char *layout;
    OK(lockstride_layout(game, &layout));
    CHECK(strstr(layout, "\"game.health@1\""));

    uint64_t with, without;
    OK(lockstride_fingerprint(game, &with));
    OK(lockstride_fingerprint(plain, &without));
    CHECK(with != without);
    LockstrideSnapshot snapshot;
    OK(lockstride_snapshot(game, &snapshot));
    FAILS(FOREIGN_SNAPSHOT, "another game", lockstride_restore(plain, snapshot));
    OK(lockstride_snapshot_free(snapshot));
    OK(lockstride_free(game));
}

static void files_in_memory_stand_for_the_disk(LockstrideGame on_disk) {
    const char *json = "{\"kits\": [{\"id\": \"character.third_person\"}], \"level\": {\"file\": \"../floor.obj\"}}";
    const char *mesh = "v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 3\n", *mod = "health.json", *story = read_text(STORY);
    LockstrideFile files[] = {{"games/a.json", json, strlen(json)},
                              {"games/b.json", story, strlen(story)},
                              {mod, HEALTH, strlen(HEALTH)},
                              {"./floor.obj", mesh, strlen(mesh)}};
    LockstrideGame game;
    FAILS(FAULTS, "floor.obj", lockstride_load_files(files, 3, "games/a.json", NULL, 0, &game));
    FAILS(FAULTS, "not among the files", lockstride_load_files(files, 4, STORY, NULL, 0, &game));
    OK(lockstride_load_files(files, 4, "games/a.json", &mod, 1, &game));
    CHECK(column_of(game, "game.health@1").rows == 0);
    OK(lockstride_free(game));
    OK(lockstride_load_files(files, 4, "games/b.json", NULL, 0, &game));
    CHECK(hash_of(game) == hash_of(on_disk));
    OK(lockstride_free(game));
}

static void a_column_follows_steps_and_the_epoch_tells_when_rows_move(LockstrideGame game) {
    LockstrideColumn before = column_of(game, POSITION);
    CHECK((uintptr_t)before.data % 64 == 0 && before.rows == 1 && before.width == 3);
    OK(lockstride_set_action(game, player_of(game), "move_x", 1));
    step(game, 30);
    uint64_t epoch;
    OK(lockstride_epoch(game, &epoch));
    CHECK(*(const double *)before.data > 1 && epoch == before.epoch);

    const LockstrideEntity *spawned;
    size_t count, row;
    const char *kind;
    OK(lockstride_spawn(game, THREE, &spawned, &count));
    CHECK(count == 3);
    OK(lockstride_despawn(game, spawned[0]));
    OK(lockstride_locate(game, spawned[2], &kind, &row));
    LockstrideColumn after = column_of(game, POSITION);
    CHECK(row == 1 && strcmp(kind, KIND) == 0 && after.rows == 3 && after.epoch != epoch && after.data == before.data);

    const char *crowd = "{\"kind\": \"character\", \"count\": 1500, \"position\": [0, 0, 0]}";
    FAILS(FULL, "capacity", lockstride_spawn(game, crowd, NULL, NULL));
    OK(lockstride_reserve(game, KIND, 2000));
    CHECK(column_of(game, POSITION).epoch != after.epoch);
    OK(lockstride_spawn(game, crowd, NULL, NULL));
}

static void writes_land_even_from_the_column_itself(LockstrideGame game) {
    OK(lockstride_spawn(game, THREE, NULL, NULL));
    const double *numbers = column_of(game, POSITION).data, place[] = {1, 2, 3};
    OK(lockstride_set_numbers(game, player_of(game), POSITION, place, 3));
    OK(lockstride_write_bytes(game, KIND, POSITION, 1, numbers, 2 * sizeof place));
    CHECK(numbers[1] == 2 && numbers[3] == 1 && numbers[5] == 3 && numbers[6] == 5);

    // The stack of 32-bit Windows aligns a double to only four bytes.
    double room[4] = {0};
    void *loose = memcpy((char *)room + 4, (const double[]){7, 8, 9}, sizeof place);
    OK(lockstride_set_numbers(game, player_of(game), POSITION, loose, 3));
    CHECK(numbers[0] == 7 && numbers[2] == 9);
}

static void input_is_plain_data(LockstrideGame game) {
    LockstrideEntity player = player_of(game);
    LockstrideInput held, none = {0};
    OK(lockstride_set_action(game, player, "jump", 1));
    OK(lockstride_set_action(game, player, "move_x", 0.5f));
    OK(lockstride_input(game, player, &held));
    CHECK(held.buttons != 0);
    uint64_t hash = hash_of(game);
    OK(lockstride_set_input(game, player, &none));
    CHECK(hash_of(game) != hash);
    OK(lockstride_set_inputs(game, KIND, &held, 1));
    CHECK(hash_of(game) == hash && *(const float *)column_of(game, "input.move_x@1").data == 0.5f);
}

static void snapshots_and_saves_put_state_back(LockstrideGame game) {
    LockstrideSnapshot snapshot;
    LockstrideBytes save;
    uint64_t start = hash_of(game), tick;
    OK(lockstride_snapshot(game, &snapshot));
    OK(lockstride_save(game, &save));
    step(game, 5);
    OK(lockstride_restore(game, snapshot));
    CHECK(hash_of(game) == start);

    step(game, 7);
    OK(lockstride_snapshot_into(game, snapshot));
    FAILS(FAULTS, "cut off", lockstride_load_save(game, save.data, save.size / 2));
    OK(lockstride_load_save(game, save.data, save.size));
    CHECK(hash_of(game) == start);
    OK(lockstride_restore(game, snapshot));
    OK(lockstride_tick(game, &tick));
    CHECK(tick == 7);
    OK(lockstride_snapshot_free(snapshot));
}

static void a_game_tells_its_settings(LockstrideGame game) {
    size_t threads;
    double rate;
    const char *warnings;
    OK(lockstride_set_threads(game, 3));
    OK(lockstride_threads(game, &threads));
    OK(lockstride_tick_rate(game, &rate));
    OK(lockstride_warnings(game, &warnings));
    CHECK(threads == 3 && rate == 60 && !*warnings && strchr(lockstride_version(), '.'));
}

static void a_field_is_text_or_json(void) {
    const char *json = "{\"a\": \"\\\"\\u00e9\\u0000\", \"b\": {\"c\": [1, 2.5]}}", *value;
    CHECK(has_field(json, "a", "\"\xc3\xa9\xef\xbf\xbd"));
    OK(lockstride_json_field(json, "b", &value));
    CHECK(has_field(value, "c", "[1,2.5]"));
    FAILS(UNKNOWN, "`z`", lockstride_json_field(json, "z", &value));
}

int main(void) {
    void (*const tests[])(LockstrideGame) = {
        mods_add_columns_and_change_the_fingerprint,
        files_in_memory_stand_for_the_disk,
        a_column_follows_steps_and_the_epoch_tells_when_rows_move,
        writes_land_even_from_the_column_itself,
        input_is_plain_data,
        snapshots_and_saves_put_state_back,
        a_game_tells_its_settings,
    };
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        LockstrideGame game = load(STORY);
        tests[i](game);
        OK(lockstride_free(game));
    }
    a_field_is_text_or_json();
    return EXIT_SUCCESS;
}
