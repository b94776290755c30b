#pragma once

#include <throng/world/detail/blend_spec.hpp>
#include <throng/world/detail/described.hpp>
#include <throng/world/detail/field_options.hpp>

namespace throng::detail {

/// The server tick that an actor's values are from.
Tick tick_of(const World& world, Handle actor);

/// Where a type differs from a plain value as a field.
template <class Value>
struct FieldTraits {
    static constexpr bool is_event = false;

    /// `finer` is the format of the nearer tier, and `own` this tier's, if it has one.
    template <Tier InTier, class Finer, class Own>
    static constexpr auto codec([[maybe_unused]] Finer finer, [[maybe_unused]] Own own) {
        if constexpr (!std::same_as<Own, Absent>) {
            return make_codec<Value>(own);
        } else if constexpr (InTier != Tier::foreground && names_tier<Value>(Tier::midground)) {
            return StructCodec<Value, InTier>{};
        } else {
            return make_codec<Value>(finer);
        }
    }

    template <class Spec, class Path>
    static void notify(Self<Path> self, [[maybe_unused]] Value& before, [[maybe_unused]] Tick tick) {
        constexpr auto function = Spec::Notify::function;
        if constexpr (ParametersOf<function>::size == 0) {
            invoke_on<function>(self);
        } else if constexpr (ParametersOf<function>::size == 1) {
            invoke_on<function>(self, before);
        } else {
            invoke_on<function>(self, before, tick);
        }
    }
};

template <class Value, Tier InTier, class... Options>
constexpr auto tier_codec([[maybe_unused]] Options... options) {
    const auto base = pick<Option::format>(exact, options...);
    [[maybe_unused]] const auto middle = pick<Option::midground>(midground, options...).format;
    [[maybe_unused]] const auto coarse = pick<Option::background>(background, options...).format;
    static_assert(
        count_option<Option::initial_only, Options...> == 0 ||
            (std::same_as<decltype(middle), const Absent> && std::same_as<decltype(coarse), const Absent>),
        "an initial_only field is sent once, so it has one format: remove those of the tiers");
    if constexpr (InTier > FieldOptions<Options...>::farthest) {
        return Absent{};
    } else if constexpr (InTier == Tier::foreground) {
        return FieldTraits<Value>::template codec<InTier>(base, Absent{});
    } else if constexpr (InTier == Tier::midground) {
        return FieldTraits<Value>::template codec<InTier>(base, middle);
    } else if constexpr (std::same_as<decltype(middle), const Absent>) {
        return FieldTraits<Value>::template codec<InTier>(base, coarse);
    } else {
        return FieldTraits<Value>::template codec<InTier>(middle, coarse);
    }
}

template <class Path, class Access, class C>
struct CodingThunks {
    using Value = typename Access::Value;

    static void lanes(const void* codec, LaneList& list) { static_cast<const C*>(codec)->lanes(list); }

    static bool encode(const void* codec, std::span<void* const> objects, Column column) {
        // A copy cannot be changed through the lanes, so its parameters stay in registers.
        const C local = *static_cast<const C*>(codec);
        bool adjusted = false;
        for (std::size_t row = 0; row < objects.size(); ++row) {
            if (!objects[row]) continue;
            LaneWriter out{{column.first + row * column.stride, column.width}};
            local.encode(Access::get(part_of<Path>(objects[row])), out);
            check(out.written() == column.width, "a codec wrote fewer lanes than it declared");
            adjusted |= out.adjusted();
        }
        return adjusted;
    }

    static void decode(const void* codec, LaneReader& in, void* object) {
        Access::decode(*static_cast<const C*>(codec), in, part_of<Path>(object));
    }

    static Point locate(const void* codec, LaneValues lanes) {
        Value value{};
        LaneReader in{lanes};
        static_cast<const C*>(codec)->decode(in, value);
        return point_of<C>(value);
    }

    static void relocate(const void*, void* object, Point point) {
        Access::modify(part_of<Path>(object), [&](Value& value) {
            if constexpr (std::same_as<Value, Point>) {
                value = point;
            } else {
                for (std::size_t axis = 0; axis < located_axes<Value>; ++axis)
                    value.*Shape<Value>::axes[axis] = static_cast<AxisOf<Value>>(point[axis]);
            }
        });
    }

    template <class Spec>
    static void notify(const void* codec, LaneValues lanes, World& world, Handle handle) {
        Value before{};
        LaneReader in{lanes, &world};
        static_cast<const C*>(codec)->decode(in, before);
        FieldTraits<Value>::template notify<Spec>(Self<Path>{world, handle}, before, tick_of(world, handle));
    }

    /// The server's side of an `owner_writes` field.
    template <auto Check>
    static CallStatus take_write(const void* erased, const Invocation& call) {
        const C& codec = *static_cast<const C*>(erased);
        const Self<Path> self{call.world, call.target};
        Value value{};
        LaneReader in{call.arguments.lanes, &call.world};
        codec.decode(in, value);
        if (in.rejected()) return CallStatus::out_of_range;
        if constexpr (!std::is_null_pointer_v<decltype(Check)>) {
            if (!apply_to<Check>(self, value)) return CallStatus::overruled;
        }
        if (self.get()) Access::modify(*self.get(), [&](Value& member) { member = std::move(value); });
        return CallStatus::accepted;
    }
};

template <class Way, class Options, class Near, class Middle, class Far>
struct FieldSpec : Options {
    using Access = Way;
    using Value = typename Access::Value;
    static constexpr bool is_event = FieldTraits<Value>::is_event;

    static_assert(!Options::template has<Option::notify_count> || is_event,
                  "notify_count is for an Event: use notify");
    static_assert(
        !is_event ||
            !Options::template has<Option::initial_only, Option::owner_writes, Option::notify_always>,
        "an Event takes neither initial_only, owner_writes nor notify_always");
    static_assert(
        !is_event || !Options::template has<Option::predicted>,
        "an Event cannot be predicted: show the owner's effect in its step, and mark the event skip_owner");
    static_assert(!Options::template has<Option::max_items, Option::keys, Option::on_added,
                                         Option::on_changed, Option::on_removed>,
                  "max_items, keys, on_added, on_changed and on_removed are for a data member that is a list "
                  "or a map");

    std::string_view name;
    Pack<Near, Middle, Far> codecs;
    double writes_per_second;

    template <class Path>
    void lower(TypeTable& type) const {
        using Thunks = CodingThunks<Path, Access, Near>;
        FieldTable field = Options::template table<Path>(name);
        field.tiers = {coding<Path>(item<0>(codecs)), coding<Path>(item<1>(codecs)),
                       coding<Path>(item<2>(codecs))};
        field.key = Access::key;
        if constexpr (is_event)
            field.event = FieldTraits<Value>::template table<Path, Access, Near, Middle>();
        if constexpr (Options::template has<Option::interpolated>) {
            field.blending =
                BlendThunks<Path, Access, Near>::template table<Options::template has<Option::location>,
                                                                Middle, Far>();
        }
        if constexpr (Options::template has<Option::location>) {
            field.locate = &Thunks::locate;
            if constexpr (Vector<Value> || std::same_as<Value, Point>) field.relocate = &Thunks::relocate;
        }
        if constexpr (Options::notifies) field.notify = &Thunks::template notify<FieldSpec>;
        if constexpr (Options::template has<Option::owner_writes>) {
            constexpr auto check = Options::template Given<Option::owner_writes>::function;
            add(type, CallTable{.name = field.name,
                                .reliable = true,
                                .per_second = writes_per_second,
                                .written_field = sizes_of(type).fields,
                                .codecs = &item<0>(codecs),
                                .lanes = &Thunks::lanes,
                                .run = &Thunks::template take_write<check>});
        }
        add(type, field);
    }

private:
    template <class Path, class C>
    static CodingTable coding([[maybe_unused]] const C& codec) {
        if constexpr (std::same_as<C, Absent>) {
            return {};
        } else {
            using Thunks = CodingThunks<Path, Access, C>;
            return {&codec, &Thunks::lanes, &Thunks::encode, &Thunks::decode, step_of(codec)};
        }
    }
};

inline constexpr double usual_writes_per_second = 240;

template <class Access, class... Options>
constexpr auto make_field(std::string_view name, Options... options) {
    using Value = typename Access::Value;
    auto near_codec = tier_codec<Value, Tier::foreground>(options...);
    auto middle_codec = tier_codec<Value, Tier::midground>(options...);
    auto far_codec = tier_codec<Value, Tier::background>(options...);
    return FieldSpec<Access, FieldOptions<Options...>, decltype(near_codec), decltype(middle_codec),
                     decltype(far_codec)>{
        {},
        name,
        {{near_codec}, {middle_codec}, {far_codec}},
        pick<Option::rate>(per_second(usual_writes_per_second), options...).per_second};
}

}  // namespace throng::detail
