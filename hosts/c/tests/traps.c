// A host that unmasks every floating-point trap and rounds upward. It must get the same game, and its mode back.
#define _GNU_SOURCE
#include <fenv.h>

#include "support.h"

static uint64_t play(const char *path) {
    LockstrideGame game = load(path);
    OK(lockstride_set_threads(game, 2));
    OK(lockstride_set_action(game, player_of(game), "move_x", 0.7f));
    step(game, 30);

    LockstrideText layout = "";
    OK(lockstride_layout(game, &layout));
    CHECK(has_field("{\"third\": 0.3}", "third", "0.3"));
    LockstrideBytes save = {0};
    OK(lockstride_save(game, &save));
    LockstrideGame twin = load(path);
    OK(lockstride_load_save(twin, save.data, save.size));
    step(twin, 30);

    uint64_t hash = hash_of(twin);
    OK(lockstride_free(game));
    OK(lockstride_free(twin));
    return hash;
}

int main(void) {
    const char *paths[] = {STORY, "examples/parkour.game.json", "examples/hills.game.json"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        feclearexcept(FE_ALL_EXCEPT);
        fesetround(FE_UPWARD);
        feenableexcept(FE_ALL_EXCEPT);
        int traps = fegetexcept();
        uint64_t hash = play(paths[i]);
        CHECK(fegetexcept() == traps && fegetround() == FE_UPWARD && fetestexcept(FE_ALL_EXCEPT) == 0);

        fesetenv(FE_DFL_ENV);
        CHECK(hash == play(paths[i]));
    }
    return 0;
}
