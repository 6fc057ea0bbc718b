// The example of docs/c.md, which ../ci copies out.
#include "support.h"

int main(void) {
#include "guide.c.inc"
    CHECK(positions && column.rows == 1);
    OK(lockstride_free(game));
    return EXIT_SUCCESS;
}
