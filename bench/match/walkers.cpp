#include "bench/match/walkers.hpp"

namespace throng {

template <>
struct Shape<bench::Position> : VectorShape<&bench::Position::x, &bench::Position::y, &bench::Position::z> {};

namespace bench {
namespace {

constexpr Quantize world_at(double step) {
    return quantize(-world_reach, world_reach, step);
}

/// A description is a constant, but --precision is not, so this format stands for one chosen at run time.
struct ChosenPrecision : Format {};

Codec<Position, Quantize> chosen_codec{world_at(0.01)};

}  // namespace
}  // namespace bench

template <>
struct Codec<bench::Position, bench::ChosenPrecision> {
    static void lanes(LaneList& list) { bench::chosen_codec.lanes(list); }
    static void encode(const bench::Position& value, LaneWriter& out) {
        bench::chosen_codec.encode(value, out);
    }
    static void decode(LaneReader& in, bench::Position& value) { bench::chosen_codec.decode(in, value); }
    static void blend(Blender& parts, bench::Position& value) { bench::chosen_codec.blend(parts, value); }
};

namespace bench {
namespace {

struct PlainWalker : Body {
    static constexpr auto replication() {
        return describe<PlainWalker>(
            "Walker", field<&Body::position>("position", ChosenPrecision{}, location, interpolated),
            field<&Body::yaw>("yaw", angle(10), interpolated), field<&Body::health>("health", range(0, 255)));
    }
};

struct RankedWalker : Body {
    static constexpr auto replication() {
        return describe<RankedWalker>(
            "Walker",
            field<&Body::position>("position", ChosenPrecision{}, location, interpolated, midground),
            field<&Body::yaw>("yaw", angle(10), interpolated), field<&Body::health>("health", range(0, 255)));
    }
};

struct CrowdWalker : Body {
    static constexpr auto replication() {
        return describe<CrowdWalker>(
            "Walker",
            field<&Body::position>("position", world_at(0.01), location, interpolated,
                                   midground(world_at(0.1)), background(world_at(1))),
            field<&Body::yaw>("yaw", angle(10), interpolated, midground(angle(6))),
            field<&Body::health>("health", range(0, 255), midground),
            field<&Body::alive>("alive", background));
    }
};

template <class Walker>
void list_held(World& world, std::vector<Held>& held) {
    held.clear();
    world.each<Walker>([&](const Walker& walker, Handle handle) {
        held.push_back({handle, walker, world.tier(handle), world.updated_at(handle)});
    });
}

template <class Walker>
std::optional<Held> find_held(World& world, Handle actor) {
    const Walker* const walker = world.get<Walker>(actor).get();
    if (!walker) return std::nullopt;
    return Held{actor, *walker, world.tier(actor), world.updated_at(actor)};
}

template <class Walker>
WalkerType type_for(const std::vector<Fidelity>& fidelities) {
    return {.schema = Schema::of<Walker>(),
            .fidelities = fidelities,
            .spawn = [](World& world, const Body& body) -> Handle { return world.spawn(Walker{body}); },
            .body_of = [](World& world, Handle actor) -> Body& { return *world.get<Walker>(actor); },
            .list = list_held<Walker>,
            .find = find_held<Walker>,
            .count = [](World& world) { return world.count<Walker>(); }};
}

template <class Walker>
WalkerType type_with_precision(double precision) {
    chosen_codec = Codec<Position, Quantize>{world_at(precision)};
    return type_for<Walker>({{.step = precision, .yaw_bits = 10, .health = true}});
}

}  // namespace

WalkerType plain_walker(double precision) {
    return type_with_precision<PlainWalker>(precision);
}

WalkerType ranked_walker(double precision) {
    return type_with_precision<RankedWalker>(precision);
}

WalkerType crowd_walker() {
    return type_for<CrowdWalker>({{.step = 0.01, .yaw_bits = 10, .health = true, .alive = true},
                                  {.step = 0.1, .yaw_bits = 6, .health = true, .alive = true},
                                  {.step = 1, .alive = true}});
}

}  // namespace bench
}  // namespace throng
