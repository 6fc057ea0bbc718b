// The story of tests/story.rs. It is recorded to the file that the argument names, for `lockstride replay` to verify.
#include "support.h"

static const char *no_fly(void *user, const LockstrideQuestion *question) {
    (void)user;
    return has_field(question->payload, "to", "fly") ? "{\"cancel\": true, \"reason\": \"indoors\"}" : NULL;
}

static void append(FILE *file, LockstrideBytes bytes) {
    CHECK(bytes.size > 0 && fwrite(bytes.data, 1, bytes.size, file) == bytes.size);
}

int main(int argc, char **argv) {
    CHECK(argc == 2 && lockstride_abi_version() == LOCKSTRIDE_ABI_VERSION);
    LockstrideGame game = load(STORY);
    OK(lockstride_start_recording(game, 0, 0));
    OK(lockstride_register(game, "movementModes", read_text("hosts/story/jetpack.json")));
    OK(lockstride_tap(game, HOOK, "no_fly", 0, no_fly, NULL, NULL));
    step(game, 10);

    LockstrideEntity player = player_of(game);
    CHECK(replies(game, "[\"fly\"]", "null"));
    CHECK(replies(game, "[\"jetpack\", \"pickup\"]", "\"jetpack\""));
    OK(lockstride_set_action(game, player, "jump", 1));
    OK(lockstride_set_action(game, player, "move_x", 1));
    step(game, 1);
    const LockstrideEvent *events;
    size_t count;
    OK(lockstride_events(game, "character.mode", &events, &count));
    CHECK(count == 1 && events[0].entity == player && strcmp(events[0].topic, "character.mode") == 0);
    CHECK(has_field(events[0].payload, "to", "jetpack"));

    step(game, 59);
    LockstrideColumn column;
    OK(lockstride_column_as(game, KIND, POSITION, LOCKSTRIDE_SCALAR_F64, 3, &column));
    const double *position = column.data;
    CHECK(position[0] > 3 && position[1] > 3);
    CHECK(hash_of(game) == story_hash());

    FILE *file = fopen(argv[1], "wb");
    CHECK(file);
    LockstrideBytes bytes;
    OK(lockstride_take_recording(game, &bytes));
    append(file, bytes);
    OK(lockstride_stop_recording(game, &bytes));
    append(file, bytes);
    CHECK(fclose(file) == 0);
    OK(lockstride_free(game));
    return EXIT_SUCCESS;
}
