#pragma once

// What a description is lowered to. Past these tables, the library is ordinary compiled code.

#include <throng/wire/containers.hpp>
#include <throng/world/actor_options.hpp>
#include <throng/world/call_status.hpp>
#include <throng/world/storage.hpp>
#include <throng/world/trace.hpp>

#include <string>
#include <vector>

namespace throng::detail {

using LaneValues = std::span<const std::uint32_t>;

/// A function, and the first argument that it takes.
template <class Result, class... Parameters>
struct Thunk {
    Result (*function)(const void* context, Parameters...) = nullptr;
    const void* context = nullptr;

    explicit operator bool() const { return function != nullptr; }
    Result operator()(Parameters... arguments) const { return function(context, arguments...); }
    friend bool operator==(const Thunk&, const Thunk&) = default;
};

/// The lanes of one field in many rows.
struct Column {
    std::uint32_t* first;
    std::size_t width;
    std::size_t stride;
};

/// One field at the precision of one tier. Each function takes `codec` first.
struct CodingTable {
    /// Null where the tier does not carry the field. A list or a map has only this.
    const void* codec = nullptr;
    void (*lanes)(const void*, LaneList&) = nullptr;
    /// Skips null objects. True if some value had to be adjusted.
    bool (*encode)(const void*, std::span<void* const> objects, Column) = nullptr;
    void (*decode)(const void*, LaneReader&, void* object) = nullptr;
    /// As `step_of`.
    double step = 0;
};

/// An `interpolated` field as real numbers. Each function takes the foreground's `codec` first.
struct BlendTable {
    /// Null if the field is not interpolated. Without an object, it blends a default value.
    void (*blend)(const void*, void* object, Blender&) = nullptr;
    /// By tier, and with that tier's codec too: the same for a value that is read from lanes over the member.
    std::array<void (*)(const void*, const void* tier_codec, LaneReader&, void* object, Blender&), 3> read{};
    /// Assigns the member, as the blender leaves it, to a value of its type.
    void (*show)(const void*, void* object, Blender&, void* value) = nullptr;
    /// For a location.
    Point (*locate)(const void*, Blender&) = nullptr;
};

enum class Edit : std::uint8_t { add, change, remove };

/// A list or a map. An item's lanes are its key's, if it has one, and then its value's. Each function takes
/// the foreground's `codec` first.
struct CollectionTable {
    /// 0 for a field that is neither.
    std::uint32_t max_items = 0;
    /// Null for a list.
    void (*key_lanes)(const void*, LaneList&) = nullptr;
    void (*value_lanes)(const void*, LaneList&) = nullptr;
    std::size_t (*size)(const void*, void* object) = nullptr;
    /// Writes the first `count` items. True if some value had to be adjusted.
    bool (*encode)(const void*, void* object, std::size_t count, LaneWriter&) = nullptr;
    void (*clear)(const void*, void* object) = nullptr;
    /// A list goes by the index, and a map by the key in the lanes.
    void (*edit)(const void*, Edit, std::size_t index, LaneReader&, void* object) = nullptr;
    /// Gets an item's new lanes if it was added, and else its old ones. It may be null.
    void (*tell)(const void*, Edit, std::size_t index, LaneValues, World&, Handle) = nullptr;
};

/// The payloads of an `Event`. In a row it has only its count, which falls by one with each firing.
struct EventTable {
    /// In one tier. Each function takes that tier's `codec` first.
    struct Payloads {
        void (*lanes)(const void*, LaneList&) = nullptr;
        /// That of so many firings ago.
        void (*encode)(const void*, void* object, std::uint32_t age, LaneWriter&) = nullptr;
        /// Adds the one before those that the member has.
        void (*decode)(const void*, LaneReader&, void* object) = nullptr;
    };
    struct Extent {
        /// As in the row.
        std::uint32_t count;
        /// How many payloads the member has.
        std::uint32_t known;
    };

    /// 0 for a field that is no event.
    std::uint32_t burst = 0;
    /// Where the count wraps: at a multiple of the burst.
    std::uint32_t modulus = 0;
    Extent (*extent)(void* object) = nullptr;
    /// For the foreground and the midground.
    std::array<Payloads, 2> tiers{};
};

struct FieldConditions {
    bool owner_only = false;
    bool skip_owner = false;
    bool initial_only = false;
    bool simulated_only = false;
    bool autonomous_only = false;
    /// These take the actor's object. Fields with equal ones share the work.
    Thunk<bool, void*> only_while;
    Thunk<Team, void*> team;
    Thunk<void, void*, std::vector<PlayerId>&> players;
};

struct FieldTable {
    std::string name;
    /// What `shown` finds it by: its member or getter, and the component that lists it or else 0.
    const void* key = nullptr;
    std::uint32_t part = 0;
    std::array<CodingTable, 3> tiers;
    bool names_tier = false;
    bool interpolated = false;
    bool predicted = false;
    bool notifies_always = false;
    FieldConditions conditions;
    CollectionTable collection;
    EventTable event;
    BlendTable blending;
    /// These take the foreground's codec, and are null where the field has no such option.
    void (*notify)(const void*, LaneValues before, World&, Handle) = nullptr;
    Point (*locate)(const void*, LaneValues) = nullptr;
    /// Null also for a location that is no vector.
    void (*relocate)(const void*, void* object, Point) = nullptr;
};

enum class CallKind : std::uint8_t { server, client, multicast };

/// Strings and byte vectors may be a megabyte long, so as arguments they stay bytes, beside the others'
/// lanes.
struct Arguments {
    LaneValues lanes;
    std::span<const Bytes> blobs;
};

struct Invocation {
    World& world;
    /// It is there.
    Handle target;
    Caller caller;
    Arguments arguments;
    LaneWriter& result;
};

inline constexpr std::uint32_t no_field = ~std::uint32_t{0};

struct CallTable {
    std::string name;
    /// What `submit_call` finds it by: its function, and the component that lists it or else 0.
    const void* key = nullptr;
    std::uint32_t part = 0;
    CallKind kind = CallKind::server;
    bool reliable = false;
    double per_second = 0;
    Tier reach = Tier::background;
    /// The `owner_writes` field whose value is its one argument, if it is such a call.
    std::uint32_t written_field = no_field;
    /// Each function takes `codecs` first.
    const void* codecs = nullptr;
    void (*lanes)(const void*, LaneList&) = nullptr;
    std::vector<BlobFormat> blobs;
    /// Null if it returns nothing.
    void (*result_lanes)(const void*, LaneList&) = nullptr;
    /// `out_of_range`, without running, if a codec rejects its argument.
    CallStatus (*run)(const void*, const Invocation&) = nullptr;
};

/// What becomes of a lane of an input while inputs are missing.
enum class Habit : std::uint8_t { plain, one_shot, kept };

struct InputStepTable {
    /// Null if the type has no such step.
    TypeKey input = nullptr;
    Thunk<void, LaneList&> lanes;
    /// False, without running, if a codec rejects the input.
    Thunk<bool, LaneValues, World&, Handle, Step> run;
    /// By lane: its habit, and its value in a default input.
    std::vector<Habit> habits;
    std::vector<std::uint32_t> neutral;
};

struct StepTable {
    Thunk<void, World&, Handle, Step> run;
    bool simulated = false;
};

enum class Hook : std::uint8_t { spawned, destroyed, owner_changes, tier_changes, role_changes };
inline constexpr std::size_t hook_count = 5;
/// The last argument is the tier or the role before, for the hooks that have one.
using HookThunk = Thunk<void, World&, Handle, std::uint8_t>;

/// How to make and end objects of a type. A null `initial` stands for a default-constructed one.
struct ObjectTable {
    std::size_t size = 0;
    std::size_t alignment = 0;
    void (*construct)(void* place, void* initial) = nullptr;
    void (*destruct)(void* object) = nullptr;
    StorageKey (*insert)(void* storage, void* initial, Handle) = nullptr;
    void* (*at)(void* storage, StorageKey) = nullptr;
    void (*erase)(void* storage, StorageKey) = nullptr;
};

/// The actor itself, which comes first, or one of its bases or components.
struct PartTable {
    TypeKey key = nullptr;
    void* (*find)(void* object) = nullptr;
    /// Tells it of its actor, and of its own position among the parts. It may be null.
    void (*bind)(void* object, World&, Handle, std::uint32_t part) = nullptr;
};

using FilterThunk = Thunk<bool, World&, Handle, PlayerId>;
using SightThunk = Thunk<bool, World&, Handle, Point>;
using OrientThunk = Thunk<Point, World&, Handle, Point>;
using HitShapeThunk = Thunk<HitShape, World&, Handle>;

/// It is filled through functions, since the code of its vectors would take a third of the time to compile a
/// user's file.
struct TypeTable;
using Lowering = void (*)(TypeTable&);

void name_type(TypeTable& type, std::string_view name, TypeKey key, const ObjectTable& object);
/// Lays the options that differ from the defaults over the type's.
void add(TypeTable& type, const ActorOptions& options);
void add(TypeTable& type, const PartTable& part);
void add(TypeTable& type, const FieldTable& field);
void add(TypeTable& type, const CallTable& call);
void add(TypeTable& type, const InputStepTable& step);
void add(TypeTable& type, const StepTable& step);
void add(TypeTable& type, Hook hook, HookThunk run);
void add(TypeTable& type, HitShapeThunk shape);
/// A later one of each of these, as of a derived type, replaces an earlier.
void add(TypeTable& type, FilterThunk filter);
void add(TypeTable& type, SightThunk line_of_sight);
void add(TypeTable& type, OrientThunk orient);

/// How many of each a type has so far.
struct TableSizes {
    std::uint32_t parts;
    std::uint32_t fields;
    std::uint32_t calls;
};
TableSizes sizes_of(const TypeTable& type);

}  // namespace throng::detail
