// Null, stale, re-entrant and wrong calls get errors, and change nothing.
#include <math.h>

#include "support.h"

static const char *answer_with(void *user, const LockstrideQuestion *question) {
    (void)question;
    return user;
}

static void count_release(void *user) { ++*(int *)user; }

/// Every function that a tap may call.
static void every_read_gives(LockstrideStatus status, LockstrideGame game, LockstrideEntity entity) {
    uint64_t number;
    double rate;
    size_t row;
    const char *text;
    LockstrideInput input;
    LockstrideColumn column;
    CHECK(lockstride_tick(game, &number) == status);
    CHECK(lockstride_tick_rate(game, &rate) == status);
    CHECK(lockstride_epoch(game, &number) == status);
    CHECK(lockstride_layout(game, &text) == status);
    CHECK(lockstride_find(game, "player", &number) == status);
    CHECK(lockstride_locate(game, entity, NULL, &row) == status);
    CHECK(lockstride_input(game, entity, &input) == status);
    CHECK(lockstride_column(game, KIND, POSITION, &column) == status);
    CHECK(lockstride_column_as(game, KIND, POSITION, LOCKSTRIDE_SCALAR_F64, 3, &column) == status);
}

/// Every other function that takes a game.
static void everything_else_gives(LockstrideStatus status, LockstrideGame game, LockstrideEntity entity) {
    uint64_t number;
    size_t count;
    const char *text;
    const double place[3] = {0};
    const LockstrideEvent *events;
    LockstrideInput input = {0};
    LockstrideSnapshot snapshot = {0};
    LockstrideBytes bytes;
    CHECK(lockstride_step(game) == status);
    CHECK(lockstride_hash(game, &number) == status);
    CHECK(lockstride_fingerprint(game, &number) == status);
    CHECK(lockstride_warnings(game, &text) == status);
    CHECK(lockstride_threads(game, &count) == status);
    CHECK(lockstride_set_threads(game, 1) == status);
    CHECK(lockstride_spawn(game, "{}", NULL, NULL) == status);
    CHECK(lockstride_despawn(game, entity) == status);
    CHECK(lockstride_set_action(game, entity, "jump", 1) == status);
    CHECK(lockstride_set_input(game, entity, &input) == status);
    CHECK(lockstride_set_inputs(game, KIND, &input, 1) == status);
    CHECK(lockstride_write_bytes(game, KIND, POSITION, 0, place, sizeof place) == status);
    CHECK(lockstride_set_numbers(game, entity, POSITION, place, 3) == status);
    CHECK(lockstride_reserve(game, KIND, 5000) == status);
    CHECK(lockstride_call(game, SET_MODE, entity, NULL, NULL) == status);
    CHECK(lockstride_register(game, "movementModes", "{}") == status);
    CHECK(lockstride_events(game, "*", &events, &count) == status);
    CHECK(lockstride_tap(game, HOOK, "other", 0, answer_with, NULL, NULL) == status);
    CHECK(lockstride_untap(game, "other", NULL) == status);
    CHECK(lockstride_snapshot(game, &snapshot) == status);
    CHECK(lockstride_snapshot_into(game, snapshot) == status);
    CHECK(lockstride_restore(game, snapshot) == status);
    CHECK(lockstride_save(game, &bytes) == status);
    CHECK(lockstride_load_save(game, "", 1) == status);
    CHECK(lockstride_start_recording(game, 0, 0) == status);
    CHECK(lockstride_take_recording(game, &bytes) == status);
    CHECK(lockstride_stop_recording(game, &bytes) == status);
    CHECK(lockstride_free(game) == status);
}

static void null_and_freed_handles(LockstrideGame game) {
    LockstrideGame null = {0}, freed = load(STORY);
    LockstrideSnapshot snapshot;
    OK(lockstride_snapshot(freed, &snapshot));
    OK(lockstride_free(freed));
    LockstrideGame later = load(STORY), of_another_type = {snapshot.id};
    every_read_gives(LOCKSTRIDE_STATUS_NULL, null, 1);
    everything_else_gives(LOCKSTRIDE_STATUS_NULL, null, 1);
    every_read_gives(LOCKSTRIDE_STATUS_STALE, freed, 1);
    everything_else_gives(LOCKSTRIDE_STATUS_STALE, freed, 1);
    FAILS(STALE, "the game", lockstride_step(of_another_type));
    OK(lockstride_free(later));

    OK(lockstride_restore(game, snapshot));
    OK(lockstride_snapshot_free(snapshot));
    FAILS(STALE, "the snapshot", lockstride_restore(game, snapshot));
    FAILS(STALE, "the snapshot", lockstride_snapshot_into(game, snapshot));
    FAILS(STALE, "the snapshot", lockstride_snapshot_free(snapshot));
    FAILS(NULL, "`snapshot`", lockstride_restore(game, (LockstrideSnapshot){0}));
}

static void null_pointers(LockstrideGame game) {
    LockstrideGame unmade = {0};
    LockstrideEntity player = player_of(game);
    const char *no_mod = NULL;
    const LockstrideEvent *events;
    FAILS(NULL, "`path`", lockstride_load(NULL, NULL, 0, &unmade));
    FAILS(NULL, "`mods`", lockstride_load(STORY, NULL, 1, &unmade));
    FAILS(FAULTS, "lies outside docs", lockstride_load_confined("docs", STORY, NULL, 0, &unmade));
    FAILS(NULL, "`mods`", lockstride_load_str("{}", &no_mod, 1, &unmade));
    FAILS(NULL, "`files`", lockstride_load_files(NULL, 1, STORY, NULL, 0, &unmade));
    FAILS(NULL, "`game`", lockstride_load(STORY, NULL, 0, NULL));
    CHECK(unmade.id == 0);
    FAILS(NULL, "`hash`", lockstride_hash(game, NULL));
    FAILS(NULL, "`name`", lockstride_find(game, NULL, &player));
    FAILS(NULL, "`description`", lockstride_spawn(game, NULL, NULL, NULL));
    FAILS(NULL, "`input`", lockstride_set_input(game, player, NULL));
    FAILS(NULL, "`inputs`", lockstride_set_inputs(game, KIND, NULL, 1));
    FAILS(NULL, "`bytes`", lockstride_write_bytes(game, KIND, POSITION, 0, NULL, 24));
    FAILS(NULL, "`count`", lockstride_events(game, "*", &events, NULL));
    FAILS(NULL, "`tap`", lockstride_tap(game, HOOK, "id", 0, NULL, NULL, NULL));
}

static void wrong_arguments(LockstrideGame game) {
    LockstrideGame unmade;
    LockstrideEntity player = player_of(game);
    LockstrideColumn column;
    const LockstrideEvent *events;
    size_t count;
    const double place[] = {1, NAN, 1};
    FAILS(FAULTS, "missing.json", lockstride_load("missing.json", NULL, 0, &unmade));
    FAILS(FAULTS, "entry:1:", lockstride_register(game, "movementModes", "{"));
    FAILS(UNKNOWN, "did you mean `jump`", lockstride_set_action(game, player, "jmup", 1));
    FAILS(UNKNOWN, "did you mean `character.mode`", lockstride_events(game, "character.mdoe", &events, &count));
    FAILS(STALE, "entity", lockstride_despawn(game, player + 1));
    FAILS(INVALID, "UTF-8", lockstride_find(game, "\xff", &player));
    FAILS(INVALID, "must be a list", lockstride_call(game, SET_MODE, 0, "{}", NULL));
    FAILS(INVALID, "missing", lockstride_call(game, SET_MODE, 0, NULL, NULL));
    FAILS(INVALID, "3 x f64", lockstride_column_as(game, KIND, POSITION, LOCKSTRIDE_SCALAR_F32, 3, &column));
    FAILS(INVALID, "3 x f64", lockstride_column_as(game, KIND, POSITION, LOCKSTRIDE_SCALAR_F64, 2, &column));
    FAILS(INVALID, "3 x f64", lockstride_column_as(game, KIND, POSITION, 999, 3, &column));
    FAILS(INVALID, POSITION, lockstride_write_bytes(game, KIND, POSITION, 0, place, sizeof place));
    FAILS(INVALID, "impossible", lockstride_set_numbers(game, player, POSITION, place, SIZE_MAX));
}

static const char *reenter_from_another_game(void *user, const LockstrideQuestion *question) {
    const LockstrideQuestion *outer = user;
    every_read_gives(LOCKSTRIDE_STATUS_OK, question->game, question->entity);
    every_read_gives(LOCKSTRIDE_STATUS_OK, outer->game, outer->entity);
    everything_else_gives(LOCKSTRIDE_STATUS_BUSY, outer->game, outer->entity);
    uint64_t inner_tick, outer_tick;
    OK(lockstride_tick(question->game, &inner_tick));
    OK(lockstride_tick(outer->game, &outer_tick));
    CHECK(inner_tick == 2 && outer_tick == 0);
    return "{\"cancel\": true}";
}

static const char *reenter(void *user, const LockstrideQuestion *question) {
    LockstrideQuestion outer = *question;
    LockstrideGame other = load(STORY);
    step(other, 2);
    OK(lockstride_tap(other, HOOK, "inner", 0, reenter_from_another_game, &outer, NULL));
    CHECK(replies(other, "[\"fly\"]", "null"));
    OK(lockstride_free(other));

    CHECK(question->entity == player_of(question->game) && strcmp(question->hook, HOOK) == 0);
    every_read_gives(LOCKSTRIDE_STATUS_OK, question->game, question->entity);
    everything_else_gives(LOCKSTRIDE_STATUS_BUSY, question->game, question->entity);
    ++*(int *)user;
    return "{\"cancel\": true}";
}

static void a_tap_can_only_read_its_game(LockstrideGame game) {
    int asked = 0;
    OK(lockstride_tap(game, HOOK, "outer", 0, reenter, &asked, NULL));
    CHECK(replies(game, "[\"fly\"]", "null") && asked == 1);
}

static void a_wrong_answer_refuses_and_sends_a_fault(void) {
    char answers[][16] = {"{", "\xff", "", "true"};
    for (size_t i = 0; i < sizeof answers / sizeof *answers; i++) {
        LockstrideGame game = load(STORY);
        const LockstrideEvent *events;
        size_t count;
        OK(lockstride_tap(game, HOOK, "wrong", 0, answer_with, answers[i], NULL));
        CHECK(replies(game, "[\"fly\"]", "null"));
        step(game, 1);
        OK(lockstride_events(game, "hook.*", &events, &count));
        CHECK(count == 1 && has_field(events[0].payload, "by", "wrong"));
        OK(lockstride_free(game));
    }
}

static void a_tap_is_released_once_however_it_ends(void) {
    LockstrideGame game = load(STORY);
    int released = 0;
    bool found;
    FAILS(UNKNOWN, "hook", lockstride_tap(game, "none", "a", 0, answer_with, &released, count_release));
    FAILS(NULL, "`id`", lockstride_tap(game, HOOK, NULL, 0, answer_with, &released, count_release));
    OK(lockstride_tap(game, HOOK, "a", 0, answer_with, &released, count_release));
    OK(lockstride_tap(game, HOOK, "b", 0, answer_with, &released, count_release));
    CHECK(released == 2);
    OK(lockstride_untap(game, "a", &found));
    CHECK(found && released == 3);
    OK(lockstride_untap(game, "a", &found));
    OK(lockstride_free(game));
    CHECK(!found && released == 4);
}

int main(void) {
    CHECK(!*lockstride_last_error());
    LockstrideGame game = load(STORY);
    uint64_t hash = hash_of(game);
    null_and_freed_handles(game);
    null_pointers(game);
    wrong_arguments(game);
    a_tap_can_only_read_its_game(game);
    CHECK(hash_of(game) == hash);
    OK(lockstride_free(game));
    a_wrong_answer_refuses_and_sends_a_fault();
    a_tap_is_released_once_however_it_ends();
    return EXIT_SUCCESS;
}
