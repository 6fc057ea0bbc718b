// lockstride.hpp, and what only C++ tests easily: threads, and a game that outlives `main`.
#include <memory>
#include <thread>

// Unreal has macros of these names, so the header must not use them.
#define check(...) static_assert(false)
#define ensure(...) static_assert(false)
#define verify(...) static_assert(false)

#include <lockstride.hpp>
#include <sanitizer/lsan_interface.h>

#include "support.h"

using lockstride::Game;
using lockstride::Question;

template <class Work> static LockstrideStatus status_of(Work work) {
    try {
        work();
        return LOCKSTRIDE_STATUS_OK;
    } catch (const lockstride::Error &error) {
        return error.status;
    }
}

static void the_story_ends_on_its_hash() {
    auto game = Game::load(STORY);
    game.register_entry("movementModes", read_text("hosts/story/jetpack.json"));
#include "guide.cpp.inc" // The tap of docs/c.md, which ../ci copies out.
    for (int i = 0; i < 10; i++) game.step();

    auto player = game.find("player");
    CHECK(game.call(SET_MODE, player, R"(["fly"])") == "null");
    CHECK(game.call(SET_MODE, player, R"(["jetpack", "pickup"])") == R"("jetpack")");
    game.set_action(player, "jump", 1);
    game.set_action(player, "move_x", 1);
    game.step();
    CHECK(lockstride::json_field(game.events("character.mode").at(0).payload, "to") == "jetpack");

    for (int i = 0; i < 59; i++) game.step();
    auto positions = game.column<double>(KIND, POSITION);
    CHECK(positions[0][0] > 3 && positions[0][1] > 3);
    CHECK(game.hash() == story_hash());
}

static void an_owner_frees_once_and_takes_its_taps_along() {
    auto captured = std::make_shared<int>();
    auto first = Game::load(STORY);
    auto handle = first.handle();
    first.tap(HOOK, "pass", 0, [captured](const Question &) { return ""; });
    Game second = std::move(first);
    second.step();
    CHECK(captured.use_count() == 2);
    second = Game::load_confined("hosts/story", STORY);
    second = Game::load_str(read_text(STORY));
    CHECK(lockstride_step(handle) == LOCKSTRIDE_STATUS_STALE && captured.use_count() == 1 && second.tick() == 0);
}

static void columns_are_typed() {
    auto game = Game::load(STORY);
    auto spawned = game.spawn(R"({"kind": "character", "count": 2, "position": [5, 0, 5]})");
    game.write<double>(KIND, POSITION, 2, {1, 2, 3});
    game.despawn(spawned.at(0));
    auto positions = game.column<double>(KIND, POSITION);
    CHECK(positions.rows == 2 && positions[game.row(spawned.at(1))][2] == 3 && positions.epoch == game.epoch());
    CHECK(*game.column<lockstride::Entity>(KIND, "entity.handle@1")[1] == spawned[1]);
    CHECK(status_of([&] { game.column<int64_t>(KIND, POSITION); }) == LOCKSTRIDE_STATUS_INVALID);
    CHECK(status_of([&] { game.write<float>(KIND, POSITION, 0, {0, 0, 0, 0, 0, 0}); }) == LOCKSTRIDE_STATUS_INVALID);

    game.set_inputs(KIND, {{1, {}}, {2, {}}});
    game.set_input(game.find("player"), {4, {}});
    auto buttons = game.column<uint64_t>(KIND, "input.buttons@1");
    CHECK(*buttons[0] == 4 && *buttons[1] == 2);
}

static void state_comes_back() {
    auto game = Game::load(STORY);
    auto snapshot = game.snapshot();
    auto save = game.save();
    auto start = game.hash();
    game.start_recording();
    game.step();
    CHECK(!game.take_recording().empty() && game.take_recording().empty() && !game.stop_recording().empty());
    game.snapshot_into(snapshot);
    game.load_save(save);
    CHECK(game.hash() == start);
    game.restore(snapshot);
    CHECK(game.tick() == 1);
}

static void what_a_tap_throws_leaves_the_call_that_asked() {
    auto game = Game::load(STORY);
    game.tap(HOOK, "steps", 0, [&](const Question &) {
        game.step();
        return "";
    });
    CHECK(status_of([&] { game.call(SET_MODE, 0, R"(["fly"])"); }) == LOCKSTRIDE_STATUS_BUSY);
    game.step();
    CHECK(game.events("hook.fault").size() == 1 && game.events("character.mode").empty());
    CHECK(game.untap("steps") && game.call(SET_MODE, 0, R"(["fly"])") == R"("fly")");
}

static void another_thread_finds_a_changing_game_busy() {
    auto game = Game::load(STORY);
    auto seen = LockstrideStatus{LOCKSTRIDE_STATUS_OK};
    game.tap(HOOK, "waits", 0, [&](const Question &) {
        std::thread([&] { seen = status_of([&] { game.tick(); }); }).join();
        return "";
    });
    FAILS(NULL, "`hash`", lockstride_hash(game.handle(), nullptr));
    game.call(SET_MODE, 0, R"(["fly"])");
    CHECK(seen == LOCKSTRIDE_STATUS_BUSY && strstr(lockstride_last_error(), "`hash`"));
}

static void threads_change_no_result() {
    uint64_t hashes[2] = {};
    auto run = [&](size_t threads) {
        auto game = Game::load(STORY);
        game.set_threads(threads);
        game.spawn(R"({"kind": "character", "count": 1000, "position": "scatter", "bot": "wander"})");
        for (int i = 0; i < 10; i++) game.step();
        CHECK(game.threads() == threads);
        hashes[threads - 1] = game.hash();
    };
    std::thread other(run, 2);
    run(1);
    other.join();
    CHECK(hashes[0] == hashes[1]);
}

static void a_level_is_copied_searched_and_replayed() {
    using lockstride::json_field;
    auto cave = Game::load("hosts/story/cave.game.json");
    auto tiles = cave.tiles();
    CHECK(tiles.width == 10 && tiles.cells.size() == 40 && tiles.cells[19] == 5 && cave.shapes().size() == 9);
    CHECK(Game::load(STORY).triangles().size() == 12 * 9 && cave.triangles().empty());
    CHECK(cave.entries("zones").find("draught") != std::string::npos && cave.warnings().empty());

    CHECK(json_field(cave.solve(), "solved") == "true");
    CHECK(json_field(cave.reach(60, 0, [](const std::string &) { return false; }), "outcome") == "timeout");
    auto fail = [](const std::string &) -> bool { throw lockstride::Error(LOCKSTRIDE_STATUS_FULL, "mine"); };
    CHECK(status_of([&] { cave.solve(60, 0, fail); }) == LOCKSTRIDE_STATUS_FULL);

    cave.start_recording();
    cave.step();
    CHECK(json_field(cave.check_replay(cave.stop_recording()), "tick") == "1");
}

/// Its destructor runs after the main thread's own variables are gone.
static struct SavesOnExit {
    Game game = Game::load(STORY);

    ~SavesOnExit() {
        __lsan::ScopedDisabler a_result_given_this_late_is_never_freed;
        // `CHECK` would call `exit` a second time.
        if (lockstride_despawn(game.handle(), 0) != LOCKSTRIDE_STATUS_STALE || !lockstride_last_error()) abort();
        LockstrideBytes save{};
        if (lockstride_save(game.handle(), &save) != LOCKSTRIDE_STATUS_OK) abort();
        if (lockstride_load_save(game.handle(), save.data, save.size) != LOCKSTRIDE_STATUS_OK) abort();
    }
} saves_on_exit;

int main() {
    the_story_ends_on_its_hash();
    an_owner_frees_once_and_takes_its_taps_along();
    columns_are_typed();
    state_comes_back();
    a_level_is_copied_searched_and_replayed();
    what_a_tap_throws_leaves_the_call_that_asked();
    another_thread_finds_a_changing_game_busy();
    threads_change_no_result();
}
