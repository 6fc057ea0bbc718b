// What `lockstride schema --emit c` generates. This file is built as C and as C++.
#include "columns.h"
#include "support.h"

#define FIRST_IS(function, type, expected)                                                                             \
    do {                                                                                                               \
        const type *rows = NULL;                                                                                       \
        OK(function(game, &rows, &count));                                                                             \
        CHECK(count == 2 && rows[0] == (expected));                                                                    \
    } while (0)

int main(void) {
    LockstrideGame game = load("schema/tests/accessors/awkward.game.json"), other = load(STORY);
    size_t count = 0;
    FIRST_IS(column_class_u8, uint8_t, 200);
    FIRST_IS(column_class_i8, int8_t, -2);
    FIRST_IS(column_class_u16, uint16_t, 60000);
    FIRST_IS(column_class_i16, int16_t, -4);
    FIRST_IS(column_class_u32, uint32_t, 4000000000);
    FIRST_IS(column_class_i32, int32_t, -6);
    FIRST_IS(column_class_u64, uint64_t, 7);
    FIRST_IS(column_class_i64, int64_t, -8);
    FIRST_IS(column_class_f32, float, 0.5f);
    FIRST_IS(column_class_a_b, uint8_t, 1);
    FIRST_IS(column_class_a_b_2, uint8_t, 2);

    const double(*wide)[5] = NULL, (*positions)[2] = NULL;
    const LockstrideEntity(*pairs)[2] = NULL;
    OK(column_class_wide_v2(game, &wide, &count));
    OK(column_class_pair(game, &pairs, &count));
    OK(column_platformer_position(game, &positions, &count));
    CHECK(wide[1][4] == 5 && pairs[1][1] == 0 && positions[0][1] == 2 && count == 1);

    FAILS(UNKNOWN, "platformer", column_platformer_position(other, &positions, &count));
    FAILS(NULL, "null", column_platformer_position(game, &positions, NULL));
    OK(lockstride_free(other));
    OK(lockstride_free(game));
    return EXIT_SUCCESS;
}
