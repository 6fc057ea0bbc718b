// Lockstride's C interface. cbindgen makes this file from hosts/c/src: edit those, and run `hosts/c/ci --header`.
//
// - A call that fails returns its status, changes neither the game nor its outputs, and sets lockstride_last_error.
// - A pointer may be null only where that is said, or with a count of 0. Any other must be valid and aligned.
// - Arguments are borrowed for the call. A text or an array that a function gives is the library's, and holds until the
//   same thread next calls that function, or ends. Columns hold for longer.
// - Any thread may use a game, and several may read it at once. Calls never wait for each other: one that would
//   overlap a change gets LOCKSTRIDE_STATUS_BUSY.
// - Within an ABI version, no function's signature and no struct's layout changes. A release may add functions,
//   statuses, scalars and fields of JSON, so take a status that you do not know for a failure.

#ifndef LOCKSTRIDE_H
#define LOCKSTRIDE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Rises when a program built with an older header would no longer work. New functions and statuses do not raise it.
#define LOCKSTRIDE_ABI_VERSION 1

/// How a call ended.
enum LockstrideStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// It succeeded.
    LOCKSTRIDE_STATUS_OK = 0,
    /// A pointer or a handle is null.
    LOCKSTRIDE_STATUS_NULL = 1,
    /// The game or the snapshot has been freed, or the entity is gone.
    LOCKSTRIDE_STATUS_STALE = 2,
    /// The game or the snapshot is in the middle of another call, on this thread or another.
    LOCKSTRIDE_STATUS_BUSY = 3,
    /// Nothing has that name.
    LOCKSTRIDE_STATUS_UNKNOWN = 4,
    /// An argument is of the wrong type, size or range, or is not UTF-8.
    LOCKSTRIDE_STATUS_INVALID = 5,
    /// A file or a JSON text is at fault. The last error has a line for each fault.
    LOCKSTRIDE_STATUS_FAULTS = 6,
    /// A table has no room for more rows.
    LOCKSTRIDE_STATUS_FULL = 7,
    /// The snapshot is of a game with another fingerprint.
    LOCKSTRIDE_STATUS_FOREIGN_SNAPSHOT = 8,
    /// Lockstride has a bug. If the call was changing a game, all that can still be done with that game is to free it.
    LOCKSTRIDE_STATUS_PANIC = 9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LockstrideStatus LockstrideStatus;
#else
typedef uint32_t LockstrideStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// The type of the numbers in a column.
enum LockstrideScalar
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    LOCKSTRIDE_SCALAR_U8 = 0,
    LOCKSTRIDE_SCALAR_I8 = 1,
    LOCKSTRIDE_SCALAR_U16 = 2,
    LOCKSTRIDE_SCALAR_I16 = 3,
    LOCKSTRIDE_SCALAR_U32 = 4,
    LOCKSTRIDE_SCALAR_I32 = 5,
    LOCKSTRIDE_SCALAR_U64 = 6,
    LOCKSTRIDE_SCALAR_I64 = 7,
    LOCKSTRIDE_SCALAR_F32 = 8,
    LOCKSTRIDE_SCALAR_F64 = 9,
    LOCKSTRIDE_SCALAR_ENTITY = 10,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LockstrideScalar LockstrideScalar;
#else
typedef uint32_t LockstrideScalar;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// UTF-8 that ends in a zero byte.
typedef const char *LockstrideText;

/// The handle of a game. Copies stand for the same game.
typedef struct LockstrideGame {
    /// It is never used again, and 0 is null.
    uint64_t id;
} LockstrideGame;

/// A file in memory.
typedef struct LockstrideFile {
    /// What the game and its other files know it by.
    LockstrideText path;
    /// Its contents.
    const void *bytes;
    /// The count of those.
    size_t size;
} LockstrideFile;

/// The handle of an entity, or 0 for none. It stays the same when rows move.
typedef uint64_t LockstrideEntity;

/// One body's input: plain data that netcode can send as it is. The layout lists each kind's buttons and axes.
typedef struct LockstrideInput {
    /// The kind's buttons, from bit 0 up.
    uint64_t buttons;
    /// The kind's axes, in order.
    float axes[8];
} LockstrideInput;

/// A column, in place and read-only. It shows every later step and write.
typedef struct LockstrideColumn {
    /// `rows` x `width` numbers, aligned to 64 bytes. They stay here until `lockstride_reserve`, `lockstride_load_save`
    /// or `lockstride_free`.
    const void *data;
    /// The entities of its kind.
    size_t rows;
    /// The numbers in a row.
    size_t width;
    /// While `lockstride_epoch` gives this, all the other fields hold, and so does which entity is in which row.
    uint64_t epoch;
    /// The type of each number.
    LockstrideScalar scalar;
} LockstrideColumn;

/// An event that the last step delivered.
typedef struct LockstrideEvent {
    /// Its number among all the game's events, from 0.
    uint64_t seq;
    /// The entity that it is about, or 0.
    LockstrideEntity entity;
    /// Such as `platformer.landed`.
    LockstrideText topic;
    /// A JSON object.
    LockstrideText payload;
} LockstrideEvent;

/// A hook's question. It holds until the tap returns.
typedef struct LockstrideQuestion {
    /// The game that asks, in the middle of its step or call. It is busy, except to the functions that a tap may call.
    struct LockstrideGame game;
    /// The entity that it is about.
    LockstrideEntity entity;
    /// The hook's name.
    LockstrideText hook;
    /// Its fields as a JSON object, with the changes of those who were asked before.
    LockstrideText payload;
} LockstrideQuestion;

/// Returns null to pass, `{"cancel": true, "reason": ..}` or `{"set": {..}}`. Anything else refuses, and sends the
/// event `hook.fault`. The text is read just after the return, so it cannot be on the tap's stack. A tap must not throw
/// or `longjmp`.
typedef LockstrideText (*LockstrideTap)(void *user, const struct LockstrideQuestion *question);

/// Frees a tap's `user`. It must not throw, `longjmp` or call the tap's game.
typedef void (*LockstrideRelease)(void *user);

/// The handle of a copy of all of a game's state.
typedef struct LockstrideSnapshot {
    /// It is never used again, and 0 is null.
    uint64_t id;
} LockstrideSnapshot;

/// Bytes for a file.
typedef struct LockstrideBytes {
    /// The first of them.
    const uint8_t *data;
    /// Their count.
    size_t size;
} LockstrideBytes;

/// The cells of a 2D level.
typedef struct LockstrideTiles {
    /// What fills each, row by row from the top: 0 nothing, 1 solid, 2 one-way, 3 a ladder, 4 a hazard or 5 a goal.
    const uint8_t *cells;
    /// The x of the first cell.
    int32_t left;
    /// Its y.
    int32_t top;
    /// The cells in a row.
    uint32_t width;
    /// The rows.
    uint32_t height;
} LockstrideTiles;

/// A list of numbers.
typedef struct LockstrideNumbers {
    /// The first of them.
    const double *data;
    /// Their count.
    size_t count;
} LockstrideNumbers;

/// Hears how far a search has come, as JSON that holds until it returns, and says whether to go on. It must not throw
/// or `longjmp`.
typedef bool (*LockstrideProgress)(void *user, LockstrideText json);

/// The limits of a search, and who hears of it.
typedef struct LockstrideSearch {
    /// The most time that it may take, above 0.
    double seconds;
    /// The most bytes for its states, or 0 for 1 GiB.
    size_t memory;
    /// Called on the searching thread, at the start and then ten times a second. It may be null.
    LockstrideProgress progress;
    /// Given to `progress`.
    void *user;
} LockstrideSearch;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/// The `LOCKSTRIDE_ABI_VERSION` of the library. Compare it with the header's before any other call.
uint32_t lockstride_abi_version(void);

/// The library's release, such as `0.1.0`.
LockstrideText lockstride_version(void);

/// Why this thread's last failed call failed, or an empty text. It holds until another call fails on this thread.
LockstrideText lockstride_last_error(void);

/// Gives one field of a JSON object, such as a payload: a string without its quotes and escapes, or else its JSON.
LockstrideStatus lockstride_json_field(LockstrideText json, LockstrideText key, LockstrideText *value);

/// Frees a game with its columns, and releases its taps. Its snapshots stay.
LockstrideStatus lockstride_free(struct LockstrideGame game);

/// Runs one tick. Taps are called on this thread.
LockstrideStatus lockstride_step(struct LockstrideGame game);

/// Gives the steps completed. A tap may call it.
LockstrideStatus lockstride_tick(struct LockstrideGame game, uint64_t *tick);

/// Gives the steps in a second. A tap may call it.
LockstrideStatus lockstride_tick_rate(struct LockstrideGame game, double *rate);

/// Gives a number that changes whenever rows may have come, gone or moved. A tap may call it.
LockstrideStatus lockstride_epoch(struct LockstrideGame game, uint64_t *epoch);

/// Gives a hash of all state. The command line prints it as 16 hexadecimal digits.
LockstrideStatus lockstride_hash(struct LockstrideGame game, uint64_t *hash);

/// Gives a hash of the game's files and the simulation version. Peers whose fingerprints are equal can play together.
LockstrideStatus lockstride_fingerprint(struct LockstrideGame game, uint64_t *fingerprint);

/// Gives every kind with its capacity, columns and actions, as `lockstride schema --emit json` does. A tap may call it.
LockstrideStatus lockstride_layout(struct LockstrideGame game, LockstrideText *json);

/// Gives what was loaded but may not be what its author meant, and then what the last save that was loaded could not
/// keep, a line for each.
LockstrideStatus lockstride_warnings(struct LockstrideGame game, LockstrideText *lines);

/// Gives the threads that large tables run on.
LockstrideStatus lockstride_threads(struct LockstrideGame game, size_t *threads);

/// Runs large tables on so many threads, the caller's among them. With 0, which is the default, games share a pool of
/// one thread for each core, which lasts as long as the process.
LockstrideStatus lockstride_set_threads(struct LockstrideGame game, size_t threads);

/// Loads a game file from the disk, and applies the mods at some paths in order.
LockstrideStatus lockstride_load(LockstrideText path,
                                 const LockstrideText *mods,
                                 size_t mod_count,
                                 struct LockstrideGame *game);

/// As `lockstride_load`, for a game from a stranger: it reads no file outside `folder`, even through a link.
LockstrideStatus lockstride_load_confined(LockstrideText folder,
                                          LockstrideText path,
                                          const LockstrideText *mods,
                                          size_t mod_count,
                                          struct LockstrideGame *game);

/// Loads a game and its mods from their JSON. A level's `file` is read from the disk, from the working directory.
LockstrideStatus lockstride_load_str(LockstrideText json,
                                     const LockstrideText *mods,
                                     size_t mod_count,
                                     struct LockstrideGame *game);

/// As `lockstride_load`, with some files in place of the disk. This is for a game that ships in an archive.
LockstrideStatus lockstride_load_files(const struct LockstrideFile *files,
                                       size_t file_count,
                                       LockstrideText path,
                                       const LockstrideText *mods,
                                       size_t mod_count,
                                       struct LockstrideGame *game);

/// Spawns what an item of a game file's `entities` describes, and gives the new entities. Each output may be null.
LockstrideStatus lockstride_spawn(struct LockstrideGame game,
                                  LockstrideText description,
                                  const LockstrideEntity **entities,
                                  size_t *count);

/// Removes an entity. The last row of its table takes its place.
LockstrideStatus lockstride_despawn(struct LockstrideGame game, LockstrideEntity entity);

/// Gives the entity with a name. A tap may call it.
LockstrideStatus lockstride_find(struct LockstrideGame game, LockstrideText name, LockstrideEntity *entity);

/// Gives an entity's row, which holds until the epoch changes, and its kind. `kind` may be null. A tap may call it.
LockstrideStatus lockstride_locate(struct LockstrideGame game,
                                   LockstrideEntity entity,
                                   LockstrideText *kind,
                                   size_t *row);

/// Sets one action by name, until it is set again. A button is held if `value` is not zero.
LockstrideStatus lockstride_set_action(struct LockstrideGame game,
                                       LockstrideEntity entity,
                                       LockstrideText action,
                                       float value);

/// Gives an entity's whole input. A tap may call it.
LockstrideStatus lockstride_input(struct LockstrideGame game, LockstrideEntity entity, struct LockstrideInput *input);

/// Sets an entity's whole input, until it is set again.
LockstrideStatus lockstride_set_input(struct LockstrideGame game,
                                      LockstrideEntity entity,
                                      const struct LockstrideInput *input);

/// Sets the input of every entity of a kind, in row order.
LockstrideStatus lockstride_set_inputs(struct LockstrideGame game,
                                       LockstrideText kind,
                                       const struct LockstrideInput *inputs,
                                       size_t count);

/// Gives a column of any type. A tap may call it.
LockstrideStatus lockstride_column(struct LockstrideGame game,
                                   LockstrideText kind,
                                   LockstrideText name,
                                   struct LockstrideColumn *column);

/// Gives a column only if it has a `LockstrideScalar` and a width. A tap may call it.
LockstrideStatus lockstride_column_as(struct LockstrideGame game,
                                      LockstrideText kind,
                                      LockstrideText name,
                                      uint32_t scalar,
                                      size_t width,
                                      struct LockstrideColumn *column);

/// Writes whole rows of a column, from `first_row` on. `size` is in bytes. It is refused if the column is read-only, or
/// a number is not finite or out of range.
LockstrideStatus lockstride_write_bytes(struct LockstrideGame game,
                                        LockstrideText kind,
                                        LockstrideText name,
                                        size_t first_row,
                                        const void *bytes,
                                        size_t size);

/// Sets one entity's row in a column of any type, with the checks of `lockstride_write_bytes`.
LockstrideStatus lockstride_set_numbers(struct LockstrideGame game,
                                        LockstrideEntity entity,
                                        LockstrideText name,
                                        const double *numbers,
                                        size_t count);

/// Raises a kind's capacity to at least `capacity`, which moves its columns.
LockstrideStatus lockstride_reserve(struct LockstrideGame game, LockstrideText kind, size_t capacity);

/// Calls a service with a JSON list of arguments, and gives its reply as JSON. `args` and `reply` may be null. With an
/// `entity` of 0, a service that acts on one takes the one named `player`.
LockstrideStatus lockstride_call(struct LockstrideGame game,
                                 LockstrideText service,
                                 LockstrideEntity entity,
                                 LockstrideText args,
                                 LockstrideText *reply);

/// Adds a JSON entry to a registry. One whose `id` exists merges over it, field by field.
LockstrideStatus lockstride_register(struct LockstrideGame game, LockstrideText registry, LockstrideText entry);

/// Gives a registry's entries as a JSON list, in the order of the indexes that columns hold. A tap may call it.
LockstrideStatus lockstride_entries(struct LockstrideGame game, LockstrideText registry, LockstrideText *json);

/// Gives the last step's events that fit a pattern: a topic, `prefix.*` or `*`. One that fits no topic is an error.
LockstrideStatus lockstride_events(struct LockstrideGame game,
                                   LockstrideText pattern,
                                   const struct LockstrideEvent **events,
                                   size_t *count);

/// Answers a hook with a function. Higher priorities are asked first, and on a tie the host is asked last.
///
/// `user` and `release` may be null. `release` is called once: when the tap is removed, its game is freed, or this
/// call fails.
LockstrideStatus lockstride_tap(struct LockstrideGame game,
                                LockstrideText hook,
                                LockstrideText id,
                                double priority,
                                LockstrideTap tap,
                                void *user,
                                LockstrideRelease release);

/// Removes the host's taps with an id, and gives whether there were any. `found` may be null.
LockstrideStatus lockstride_untap(struct LockstrideGame game, LockstrideText id, bool *found);

/// Copies all state into a new snapshot.
LockstrideStatus lockstride_snapshot(struct LockstrideGame game, struct LockstrideSnapshot *snapshot);

/// Copies all state into an old snapshot, reusing its memory.
LockstrideStatus lockstride_snapshot_into(struct LockstrideGame game, struct LockstrideSnapshot snapshot);

/// Puts all state back, in place. The snapshot may be of any game with the same fingerprint.
LockstrideStatus lockstride_restore(struct LockstrideGame game, struct LockstrideSnapshot snapshot);

/// Frees a snapshot.
LockstrideStatus lockstride_snapshot_free(struct LockstrideSnapshot snapshot);

/// Gives all state as the bytes of a save file.
LockstrideStatus lockstride_save(struct LockstrideGame game, struct LockstrideBytes *bytes);

/// Puts a save's state in place of the present one. Columns move if the saved game had reserved more room.
LockstrideStatus lockstride_load_save(struct LockstrideGame game, const void *bytes, size_t size);

/// From now on, records every step, change and answer of a tap. The ticks between hashes and between keyframes may each
/// be 0, for 60 and 1,800.
LockstrideStatus lockstride_start_recording(struct LockstrideGame game, uint32_t hash_every, uint32_t keyframe_every);

/// Gives the bytes that the recording has finished since this was last called. Append them to its file.
LockstrideStatus lockstride_take_recording(struct LockstrideGame game, struct LockstrideBytes *bytes);

/// Ends the recording, and gives the rest of its bytes.
LockstrideStatus lockstride_stop_recording(struct LockstrideGame game, struct LockstrideBytes *bytes);

/// Plays a replay to its end in a fresh copy of the game. With `changed`, the game may have other files or mods than
/// were recorded. It gives JSON: the last `tick` and `hash`, whether the file is `complete`, and its `divergence`, which
/// is null, or the ticks `after` and `tick` between which the run left the recording.
LockstrideStatus lockstride_check_replay(struct LockstrideGame game,
                                         const void *bytes,
                                         size_t size,
                                         bool changed,
                                         LockstrideText *json);

/// Gives a copy of the 2D level as it is now. A game with none has no cells.
LockstrideStatus lockstride_tiles(struct LockstrideGame game, struct LockstrideTiles *tiles);

/// Gives the slopes and other shapes of the 2D level, as trapezoids of 9 numbers: a cell's code, and x and y of 4
/// corners.
LockstrideStatus lockstride_shapes(struct LockstrideGame game, struct LockstrideNumbers *numbers);

/// Gives the 3D level with its pieces and platforms where they are now, as triangles of 9 numbers: x, y and z of 3
/// corners.
LockstrideStatus lockstride_triangles(struct LockstrideGame game, struct LockstrideNumbers *numbers);

/// Searches for input that takes the `player` from the present state to a goal, and gives JSON with `solved` and the
/// `route`. It plays copies of the game, which is free meanwhile. A game with taps is refused.
LockstrideStatus lockstride_solve(struct LockstrideGame game,
                                  const struct LockstrideSearch *options,
                                  LockstrideText *json);

/// As `lockstride_solve`, to map where the `player` can get. Its JSON has `goal`, `unreached`, `traps` and `swept`.
LockstrideStatus lockstride_reach(struct LockstrideGame game,
                                  const struct LockstrideSearch *options,
                                  LockstrideText *json);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LOCKSTRIDE_H */
