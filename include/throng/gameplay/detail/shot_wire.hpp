#pragma once

// The messages of a shot, each with the game's payload.

#include <throng/gameplay/detail/shot_packing.hpp>

namespace throng::detail {

template <class Game>
struct WireShot {
    PackedLine line;
    typename Game::Payload payload{};

    static WireShot of(const Shot<Game>& shot, bool by_owner) {
        return {PackedLine::of(shot, by_owner), shot.payload};
    }
    Shot<Game> unpack(Handle shooter) const { return {line.unpack(shooter), payload}; }

    static constexpr auto replication() {
        return describe<WireShot>("WireShot", field<&WireShot::line>("line"),
                                  field<&WireShot::payload>("payload"));
    }
};

template <class Game>
struct WireHit {
    WireShot<Game> shot;
    PackedStrike strike;

    static WireHit of(const ShotHit<Game>& hit, Handle other, bool by_owner) {
        return {WireShot<Game>::of(hit.shot, by_owner), PackedStrike::of(hit, hit.shot, other)};
    }
    ShotHit<Game> unpack(Handle shooter, Handle target) const {
        Shot<Game> whole = shot.unpack(shooter);
        return {strike.unpack(whole, target), std::move(whole)};
    }

    static constexpr auto replication() {
        return describe<WireHit>("WireHit", field<&WireHit::shot>("shot"), field<&WireHit::strike>("strike"));
    }
};

/// What a shooter says of a hit. The server has the rest from its `fire`.
struct HitClaim {
    std::uint32_t number = 0;
    std::uint8_t stage = 0;
    /// Against an empty line, since the server may have another end for the shot.
    PackedStrike strike;
    ViewTime seen;

    static constexpr auto replication() {
        return describe<HitClaim>("HitClaim", field<&HitClaim::number>("number"),
                                  field<&HitClaim::stage>("stage", range(0, most_stages)),
                                  field<&HitClaim::strike>("strike"), field<&HitClaim::seen>("seen"));
    }
};

/// Makes a value what every other side will get. False if it does not fit its format.
template <class Value>
bool round_value(Value& value, World& world) {
    constexpr Codec<Value> codec{};
    std::array<std::uint32_t, lane_count(codec)> lanes{};
    LaneWriter out{lanes};
    codec.encode(value, out);
    LaneReader in{lanes, &world};
    codec.decode(in, value);
    return !out.adjusted() && !in.rejected();
}

}  // namespace throng::detail
