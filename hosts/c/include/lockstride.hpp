// Lockstride for C++17: owners for the handles of lockstride.h, exceptions for its statuses, and closures as taps.
// That header describes each call. For one not wrapped here, pass `game.handle()`, and its status to `or_throw`.
#ifndef LOCKSTRIDE_HPP
#define LOCKSTRIDE_HPP

#include <exception>
#include <functional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "lockstride.h"

namespace lockstride {

using Entity = LockstrideEntity;
using Input = LockstrideInput;
using Question = LockstrideQuestion;
using Bytes = std::vector<uint8_t>;

/// Returns nothing to pass, `{"cancel": true, "reason": ..}` or `{"set": {..}}`. If it throws, the question is refused,
/// and the step or call finishes and then throws the same.
using Tap = std::function<std::string(const Question &)>;

/// Hears how far a search has come, as JSON, and says whether to go on. If it throws, so does the search.
using Progress = std::function<bool(const std::string &)>;

/// A call that failed.
struct Error : std::runtime_error {
    Error(LockstrideStatus code, const char *message) : std::runtime_error(message), status(code) {}
    LockstrideStatus status;
};

/// Not `check`, which is a macro in Unreal.
inline void or_throw(LockstrideStatus status) {
    if (status != LOCKSTRIDE_STATUS_OK) throw Error(status, lockstride_last_error());
}

struct Event {
    uint64_t seq;
    Entity entity;
    std::string topic, payload;
};

/// A copy of the cells of a 2D level, row by row from the top.
struct Tiles {
    int32_t left, top;
    uint32_t width, height;
    std::vector<uint8_t> cells;
};

/// A column in place: `rows` x `width` numbers. It holds while the game lives and its epoch is this one.
template <class T> struct Column {
    const T *data;
    size_t rows, width;
    uint64_t epoch;

    /// A row's numbers.
    const T *operator[](size_t row) const { return data + row * width; }
};

namespace detail {

/// Calls a function whose last parameter is its output.
template <class T, class Function, class... Args> T get(Function function, Args... args) {
    T output{};
    or_throw(function(args..., &output));
    return output;
}

template <class Handle, LockstrideStatus (*Free)(Handle)> class Owner {
  public:
    explicit Owner(Handle adopted) noexcept : handle_(adopted) {}
    Owner(Owner &&other) noexcept : handle_(std::exchange(other.handle_, Handle{})) {}
    Owner &operator=(Owner other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Owner() {
        if (handle_.id != 0) Free(handle_);
    }

    Handle handle() const noexcept { return handle_; }

  private:
    Handle handle_;
};

template <class T> constexpr bool holds(LockstrideScalar scalar) {
    constexpr bool by_scalar[] = {std::is_same_v<T, uint8_t>,  std::is_same_v<T, int8_t>,   std::is_same_v<T, uint16_t>,
                                  std::is_same_v<T, int16_t>,  std::is_same_v<T, uint32_t>, std::is_same_v<T, int32_t>,
                                  std::is_same_v<T, uint64_t>, std::is_same_v<T, int64_t>,  std::is_same_v<T, float>,
                                  std::is_same_v<T, double>,   std::is_same_v<T, Entity>};
    return scalar <= LOCKSTRIDE_SCALAR_ENTITY && by_scalar[scalar];
}

/// Where the innermost step or call on this thread wants the first exception of its callbacks.
inline thread_local std::exception_ptr *thrown = nullptr;

template <class Call> void with_taps(Call call) {
    std::exception_ptr first;
    std::exception_ptr *outer = std::exchange(thrown, &first);
    LockstrideStatus status = call();
    thrown = outer;
    if (first) std::rethrow_exception(first);
    or_throw(status);
}

struct OwnedTap {
    Tap tap;
    std::string answer;

    static LockstrideText ask(void *user, const Question *question) noexcept {
        auto &self = *static_cast<OwnedTap *>(user);
        try {
            self.answer = self.tap(*question);
            return self.answer.empty() ? nullptr : self.answer.c_str();
        } catch (...) {
            if (thrown && !*thrown) *thrown = std::current_exception();
            return "false";
        }
    }
    static void release(void *user) noexcept { delete static_cast<OwnedTap *>(user); }
};

inline bool hear(void *progress, LockstrideText json) noexcept {
    try {
        return (*static_cast<Progress *>(progress))(json);
    } catch (...) {
        *thrown = std::current_exception();
        return false;
    }
}

inline Bytes copy(LockstrideBytes bytes) { return Bytes(bytes.data, bytes.data + bytes.size); }
inline std::vector<double> copy(LockstrideNumbers list) {
    return std::vector<double>(list.data, list.data + list.count);
}

} // namespace detail

/// One field of a JSON object: a string without its quotes, or else its JSON.
inline std::string json_field(const std::string &json, const char *key) {
    return detail::get<LockstrideText>(lockstride_json_field, json.c_str(), key);
}

class Snapshot : public detail::Owner<LockstrideSnapshot, lockstride_snapshot_free> {
  public:
    using Owner::Owner;
};

/// A game, which it frees. It must not be destroyed by one of its own taps.
class Game : public detail::Owner<LockstrideGame, lockstride_free> {
  public:
    using Owner::Owner;

    static Game load(const char *path, const std::vector<const char *> &mods = {}) {
        return made(lockstride_load, path, mods);
    }
    static Game load_confined(const char *folder, const char *path, const std::vector<const char *> &mods = {}) {
        return made([folder](auto... rest) { return lockstride_load_confined(folder, rest...); }, path, mods);
    }
    static Game load_str(const char *json, const std::vector<const char *> &mods = {}) {
        return made(lockstride_load_str, json, mods);
    }

    void step() {
        detail::with_taps([&] { return lockstride_step(handle()); });
    }
    uint64_t tick() const { return get<uint64_t>(lockstride_tick); }
    double tick_rate() const { return get<double>(lockstride_tick_rate); }
    uint64_t epoch() const { return get<uint64_t>(lockstride_epoch); }
    uint64_t hash() const { return get<uint64_t>(lockstride_hash); }
    uint64_t fingerprint() const { return get<uint64_t>(lockstride_fingerprint); }
    std::string layout() const { return get<LockstrideText>(lockstride_layout); }
    std::string warnings() const { return get<LockstrideText>(lockstride_warnings); }
    size_t threads() const { return get<size_t>(lockstride_threads); }
    void set_threads(size_t count) { or_throw(lockstride_set_threads(handle(), count)); }

    std::vector<Entity> spawn(const std::string &description) {
        const Entity *first = nullptr;
        size_t count = get<size_t>(lockstride_spawn, description.c_str(), &first);
        return std::vector<Entity>(first, first + count);
    }
    void despawn(Entity entity) { or_throw(lockstride_despawn(handle(), entity)); }
    Entity find(const char *name) const { return get<Entity>(lockstride_find, name); }
    size_t row(Entity entity) const { return get<size_t>(lockstride_locate, entity, nullptr); }

    void set_action(Entity entity, const char *action, float value) {
        or_throw(lockstride_set_action(handle(), entity, action, value));
    }
    void set_input(Entity entity, const Input &input) { or_throw(lockstride_set_input(handle(), entity, &input)); }
    void set_inputs(const char *kind, const std::vector<Input> &inputs) {
        or_throw(lockstride_set_inputs(handle(), kind, inputs.data(), inputs.size()));
    }

    /// Throws unless `T` is the type of the column's numbers.
    template <class T> Column<T> column(const char *kind, const char *name) const {
        auto found = get<LockstrideColumn>(lockstride_column, kind, name);
        if (!detail::holds<T>(found.scalar)) {
            throw Error(LOCKSTRIDE_STATUS_INVALID, ("`" + std::string(name) + "` holds another type").c_str());
        }
        return {static_cast<const T *>(found.data), found.rows, found.width, found.epoch};
    }
    template <class T> void write(const char *kind, const char *name, size_t first_row, const std::vector<T> &numbers) {
        column<T>(kind, name);
        or_throw(lockstride_write_bytes(handle(), kind, name, first_row, numbers.data(), numbers.size() * sizeof(T)));
    }

    std::string call(const char *service, Entity entity = 0, const std::string &args = "[]") {
        LockstrideText reply = nullptr;
        detail::with_taps([&] { return lockstride_call(handle(), service, entity, args.c_str(), &reply); });
        return reply;
    }
    /// `register` is a keyword.
    void register_entry(const char *registry, const std::string &entry) {
        or_throw(lockstride_register(handle(), registry, entry.c_str()));
    }
    std::string entries(const char *registry) const { return get<LockstrideText>(lockstride_entries, registry); }
    std::vector<Event> events(const char *pattern = "*") const {
        const LockstrideEvent *found = nullptr;
        std::vector<Event> copies(get<size_t>(lockstride_events, pattern, &found));
        for (size_t i = 0; i < copies.size(); i++) {
            copies[i] = {found[i].seq, found[i].entity, found[i].topic, found[i].payload};
        }
        return copies;
    }
    void tap(const char *hook, const char *id, double priority, Tap answer) {
        using detail::OwnedTap;
        auto *owned = new OwnedTap{std::move(answer), {}};
        or_throw(lockstride_tap(handle(), hook, id, priority, OwnedTap::ask, owned, OwnedTap::release));
    }
    bool untap(const char *id) { return get<bool>(lockstride_untap, id); }

    Snapshot snapshot() const { return Snapshot(get<LockstrideSnapshot>(lockstride_snapshot)); }
    void snapshot_into(Snapshot &old) const { or_throw(lockstride_snapshot_into(handle(), old.handle())); }
    void restore(const Snapshot &from) { or_throw(lockstride_restore(handle(), from.handle())); }
    Bytes save() const { return detail::copy(get<LockstrideBytes>(lockstride_save)); }
    void load_save(const Bytes &bytes) { or_throw(lockstride_load_save(handle(), bytes.data(), bytes.size())); }
    void start_recording() { or_throw(lockstride_start_recording(handle(), 0, 0)); }
    Bytes take_recording() { return detail::copy(get<LockstrideBytes>(lockstride_take_recording)); }
    Bytes stop_recording() { return detail::copy(get<LockstrideBytes>(lockstride_stop_recording)); }
    std::string check_replay(const Bytes &replay, bool changed = false) const {
        return get<LockstrideText>(lockstride_check_replay, replay.data(), replay.size(), changed);
    }

    Tiles tiles() const {
        auto [cells, left, top, width, height] = get<LockstrideTiles>(lockstride_tiles);
        return {left, top, width, height, Bytes(cells, cells + size_t{width} * height)};
    }
    std::vector<double> shapes() const { return detail::copy(get<LockstrideNumbers>(lockstride_shapes)); }
    std::vector<double> triangles() const { return detail::copy(get<LockstrideNumbers>(lockstride_triangles)); }

    std::string solve(double seconds = 60, size_t memory = 0, Progress progress = {}) const {
        return search(lockstride_solve, seconds, memory, progress);
    }
    std::string reach(double seconds = 60, size_t memory = 0, Progress progress = {}) const {
        return search(lockstride_reach, seconds, memory, progress);
    }

  private:
    template <class Run> std::string search(Run run, double seconds, size_t memory, Progress &progress) const {
        LockstrideSearch options{seconds, memory, progress ? detail::hear : nullptr, &progress};
        LockstrideText json = nullptr;
        detail::with_taps([&] { return run(handle(), &options, &json); });
        return json;
    }
    template <class T, class Function, class... Args> T get(Function function, Args... args) const {
        return detail::get<T>(function, handle(), args...);
    }
    template <class Load> static Game made(Load load_from, const char *game, const std::vector<const char *> &mods) {
        if (lockstride_abi_version() != LOCKSTRIDE_ABI_VERSION) {
            throw Error(LOCKSTRIDE_STATUS_INVALID, "the library and lockstride.h are of different ABI versions");
        }
        return Game(detail::get<LockstrideGame>(load_from, game, mods.data(), mods.size()));
    }
};

} // namespace lockstride

#endif
