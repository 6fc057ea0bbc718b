// Checks that end the test at the first failure. Tests run from the root of the repository.
#pragma once

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <lockstride.h>

#define CHECK(condition)                                                                                               \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            fprintf(stderr, "%s:%d: %s\nlast error: %s\n", __FILE__, __LINE__, #condition, lockstride_last_error());   \
            exit(EXIT_FAILURE);                                                                                        \
        }                                                                                                              \
    } while (0)
#define OK(call) CHECK((call) == LOCKSTRIDE_STATUS_OK)
#define FAILS(status, words, call) CHECK((call) == LOCKSTRIDE_STATUS_##status && strstr(lockstride_last_error(), words))

#define STORY "hosts/story/game.json"
#define KIND "character"
#define POSITION "character.position@1"
#define HOOK "character.mode"
#define SET_MODE "character.control.setMode"

/// A small file, until the next is read.
static inline const char *read_text(const char *path) {
    static char text[4096];
    FILE *file = fopen(path, "rb");
    CHECK(file);
    text[fread(text, 1, sizeof text - 1, file)] = 0;
    CHECK(feof(file));
    fclose(file);
    return text;
}

static inline uint64_t story_hash(void) { return strtoull(read_text("hosts/story/hash.txt"), NULL, 16); }

static inline LockstrideGame load(const char *path) {
    LockstrideGame game = {0};
    OK(lockstride_load(path, NULL, 0, &game));
    return game;
}

static inline uint64_t hash_of(LockstrideGame game) {
    uint64_t hash = 0;
    OK(lockstride_hash(game, &hash));
    return hash;
}

static inline LockstrideEntity player_of(LockstrideGame game) {
    LockstrideEntity player = 0;
    OK(lockstride_find(game, "player", &player));
    return player;
}

static inline void step(LockstrideGame game, int ticks) {
    while (ticks-- > 0) OK(lockstride_step(game));
}

static inline bool has_field(const char *json, const char *key, const char *expected) {
    const char *value = "";
    OK(lockstride_json_field(json, key, &value));
    return strcmp(value, expected) == 0;
}

static inline bool replies(LockstrideGame game, const char *args, const char *expected) {
    const char *reply = "";
    OK(lockstride_call(game, SET_MODE, player_of(game), args, &reply));
    return strcmp(reply, expected) == 0;
}
