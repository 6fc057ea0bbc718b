// The chapters of the story. hosts/story/README.md describes their lines.
#include "support.h"

#define FOLDER "hosts/story/"

static const char *word(void) {
    const char *next = strtok(NULL, " \n");
    return next ? next : "";
}

static LockstrideGame load_chapter(void) {
    char path[99] = FOLDER, mod[99] = FOLDER;
    const char *mods[] = {mod};
    strcat(path, word());
    strcat(mod, word());
    LockstrideGame game;
    OK(lockstride_load(path, mods, strcmp(mod, FOLDER) != 0, &game));
    return game;
}

static bool comes(LockstrideGame game, LockstrideEntity entity, const char *topic, const char *text) {
    for (int tick = 0; tick < 600; tick++) {
        const LockstrideEvent *events;
        size_t count;
        step(game, 1);
        OK(lockstride_events(game, topic, &events, &count));
        for (size_t i = 0; i < count; i++) {
            if (events[i].entity == entity && strstr(events[i].payload, text)) return true;
        }
    }
    return false;
}

static double number_in(LockstrideGame game, LockstrideEntity entity, const char *name, size_t index) {
    const char *kind;
    size_t row;
    LockstrideColumn column;
    OK(lockstride_locate(game, entity, &kind, &row));
    OK(lockstride_column(game, kind, name, &column));
    CHECK(index < column.width);
    index += row * column.width;
    if (column.scalar == LOCKSTRIDE_SCALAR_U8) return ((const uint8_t *)column.data)[index];
    if (column.scalar == LOCKSTRIDE_SCALAR_F32) return ((const float *)column.data)[index];
    CHECK(column.scalar == LOCKSTRIDE_SCALAR_F64);
    return ((const double *)column.data)[index];
}

static size_t read_numbers(double numbers[16]) {
    size_t count = 0;
    for (const char *text; count < 16 && *(text = word());) numbers[count++] = atof(text);
    return count;
}

static void act_on_entity(LockstrideGame game, const char *verb) {
    LockstrideEntity entity;
    OK(lockstride_find(game, word(), &entity));
    const char *subject = word(), *reply;
    double numbers[16];
    if (!strcmp(verb, "hold")) {
        OK(lockstride_set_action(game, entity, subject, (float)atof(word())));
    } else if (!strcmp(verb, "until")) {
        CHECK(comes(game, entity, subject, word()));
    } else if (!strcmp(verb, "call")) {
        OK(lockstride_call(game, subject, entity, word(), &reply));
        CHECK(strstr(reply, word()));
    } else if (!strcmp(verb, "write")) {
        OK(lockstride_set_numbers(game, entity, subject, numbers, read_numbers(numbers)));
    } else {
        CHECK(!strcmp(verb, "read"));
        for (size_t i = 0, count = read_numbers(numbers); i < count; i++) {
            double gap = number_in(game, entity, subject, i) - numbers[i];
            CHECK(gap >= -0.05 && gap <= 0.05);
        }
    }
}

static void follow(LockstrideGame *game, const char *verb) {
    if (!strcmp(verb, "load")) {
        *game = load_chapter();
    } else if (!strcmp(verb, "step")) {
        step(*game, atoi(word()));
    } else if (!strcmp(verb, "solve")) {
        const char *answer;
        OK(lockstride_solve(*game, &(LockstrideSearch){.seconds = 1e9}, &answer));
        CHECK(has_field(answer, "ticks", word()));
    } else if (!strcmp(verb, "hash")) {
        CHECK(hash_of(*game) == strtoull(word(), NULL, 16));
    } else {
        act_on_entity(*game, verb);
    }
}

static char playing[256];

static void say_where_it_failed(void) { fputs(playing, stderr); }

int main(void) {
    const char *const chapters[] = {FOLDER "hills.story", FOLDER "harbour.story", FOLDER "cave.story"};
    atexit(say_where_it_failed);
    for (size_t i = 0; i < sizeof chapters / sizeof *chapters; i++) {
        FILE *file = fopen(chapters[i], "r");
        CHECK(file);
        LockstrideGame game = {0};
        for (char line[sizeof playing]; fgets(line, sizeof line, file);) {
            strcpy(playing, line);
            if (*line != '#' && *line != '\n') follow(&game, strtok(line, " "));
        }
        fclose(file);
        OK(lockstride_free(game));
    }
    *playing = 0;
    return EXIT_SUCCESS;
}
