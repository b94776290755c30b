#pragma once

// What only compiled types have: bases, components, properties, events, typed references and codecs.

#include <map>
#include <throng/world/event.hpp>

#include "bench/soak/plan.hpp"
#include "bench/soak/side.hpp"

namespace throng::bench::soak {

struct Vec2 {
    float x = 0;
    float y = 0;
};

/// Its sender finds nothing wrong with it, so only the server's check can stop it.
struct Unsound {};

}  // namespace throng::bench::soak

template <>
struct throng::Shape<throng::bench::soak::Vec2> : VectorShape<&bench::soak::Vec2::x, &bench::soak::Vec2::y> {
};

template <>
struct throng::Codec<throng::bench::soak::Unsound> {
    static constexpr void lanes(LaneList& list) { list.add({.max = 1}); }
    static void encode(bench::soak::Unsound /*value*/, LaneWriter& out) { out.put(1); }
    static void decode(LaneReader& in, bench::soak::Unsound& /*value*/) {
        if (in.get() == 1) in.reject();
    }
};

namespace throng::bench::soak {

/// Callbacks that hand on to the world's `Side`. A field is known to the model by its place in the plan.
namespace relay {

template <void (Side::*Hook)(Handle)>
void hook(const Actor& actor) {
    (side_of(actor).*Hook)(actor.handle());
}
template <void (Side::*Hook)(Handle), class Before>
void change(const Actor& actor, Before /*before*/) {
    hook<Hook>(actor);
}
template <std::size_t Field>
void notified(const Actor& actor) {
    side_of(actor).notified(actor.handle(), Field);
}
template <Rpc Which>
void on_client(const Actor& actor, std::uint32_t number, Handle about, Word secret) {
    side_of(actor).called(actor.handle(), Which, {}, {number, about, secret});
}
template <Rpc Which>
std::uint32_t on_server(const Actor& actor, Caller caller, std::uint32_t number, Handle about, Word secret) {
    side_of(actor).called(actor.handle(), Which, caller, {number, about, secret});
    return answer_to(number);
}
inline void malformed(const Actor& actor, Caller caller, std::uint32_t number, Unsound /*argument*/) {
    side_of(actor).called(actor.handle(), Rpc::malformed, caller, {number});
}

}  // namespace relay

struct Piece : Actor {
    Word seal = 0;
    Vec2 position;
    Ref<Piece> target;
    Gates gates;

    static constexpr auto replication() {
        constexpr auto at_step = [](int step) { return quantize(-world_edge, world_edge, step); };
        return describe<Piece>(
            "Piece", field<&Piece::seal>("seal", background, notify<&relay::notified<0>>),
            field<&Piece::position>("position", location, at_step(step_of_tier[0]),
                                    midground(at_step(step_of_tier[1])),
                                    background(at_step(step_of_tier[2]))),
            field<&Piece::target>("target", background, notify<&relay::notified<2>>),
            client_rpc<&relay::on_client<Rpc::tell>>("tell", reliable),
            client_rpc<&relay::on_client<Rpc::whisper>>("whisper"),
            multicast_rpc<&relay::on_client<Rpc::announce>>("announce", reliable),
            multicast_rpc<&relay::on_client<Rpc::shout>>("shout", reliable, reach(Tier::midground)),
            multicast_rpc<&relay::on_client<Rpc::flash>>("flash"),
            multicast_rpc<&relay::on_client<Rpc::glow>>("glow", reach(Tier::background)),
            server_rpc<&relay::on_server<Rpc::request>>("request", reliable),
            server_rpc<&relay::on_server<Rpc::query>>("query", reliable),
            server_rpc<&relay::on_server<Rpc::nudge>>("nudge"),
            server_rpc<&relay::on_server<Rpc::limited>>("limited", reliable, per_second(limited_per_second)),
            server_rpc<&relay::malformed>("malformed", reliable), when_spawned<&relay::hook<&Side::spawned>>,
            when_destroyed<&relay::hook<&Side::destroyed>>,
            when_owner_changes<&relay::hook<&Side::owner_changed>>,
            when_tier_changes<&relay::change<&Side::tier_changed, Tier>>,
            when_role_changes<&relay::change<&Side::role_changed, Role>>);
    }
};

struct Purse : Component {
    Word coins = 0;
    Word inverted_mark = ~Word{0};

    Word mark() const { return ~inverted_mark; }
    void set_mark(Word mark) { inverted_mark = ~mark; }

    static constexpr auto replication() {
        return describe<Purse>("Purse",
                               field<&Purse::coins>("coins", owner_only, notify<&relay::notified<3>>),
                               property<&Purse::mark, &Purse::set_mark>("mark", midground));
    }
};

struct Move {
    std::uint32_t number = 0;

    static constexpr auto replication() { return describe<Move>("Move", field<&Move::number>("number")); }
};

struct Pawn : Piece {
    Purse purse;
    Word aim = 0;
    Event<std::uint32_t> shots;

    bool vet_aim(Word& proposed) const { return side_of(*this).vet_write(handle(), 5, proposed); }
    void on_shot(std::uint32_t payload) const { side_of(*this).fired(handle(), payload); }
    void on_missed(unsigned count) const { side_of(*this).missed(handle(), count); }
    void move(const Move& input, Step step) const { side_of(*this).took_input(handle(), input.number, step); }

    static constexpr auto replication() {
        return describe<Pawn>(
            "Pawn", inherit<Piece>, component<&Pawn::purse>("purse"),
            field<&Pawn::aim>("aim", owner_writes<&Pawn::vet_aim>),
            field<&Pawn::shots>("shots", background, notify<&Pawn::on_shot>, notify_count<&Pawn::on_missed>),
            each_tick<&Pawn::move>);
    }
};

struct Crate : Piece {
    std::vector<Word> items;
    std::map<int, Word> labels;
    Word orders = 0;

    Team team() const { return gates.team; }
    std::array<PlayerId, 2> readers() const { return gates.players; }
    void on_change(std::size_t index, Word before) const {
        side_of(*this).item_changed(handle(), 3, before, index < items.size() ? items[index] : garbled);
    }
    void on_add(std::size_t index) const { on_change(index, 0); }
    void on_remove(std::size_t /*index*/, Word last) const {
        side_of(*this).item_changed(handle(), 3, last, 0);
    }

    static constexpr auto replication() {
        return describe<Crate>(
            "Crate", inherit<Piece>, ActorOptions{.replicate_links = true},
            field<&Crate::items>("items", max_items(most_items), midground, on_added<&Crate::on_add>,
                                 on_changed<&Crate::on_change>, on_removed<&Crate::on_remove>),
            field<&Crate::labels>("labels", max_items(most_items), only_for<&Crate::readers>),
            field<&Crate::orders>("orders", team_only<&Crate::team>));
    }
};

}  // namespace throng::bench::soak
