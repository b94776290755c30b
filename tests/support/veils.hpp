#pragma once

#include <ostream>

#include "support/stage.hpp"

namespace test_game {

/// The ways to hide an actor at once.
enum class Veil : std::uint8_t { role, owner_only, room, filter, with_owner, parent, attachment };

inline constexpr std::array veils{Veil::role,       Veil::owner_only, Veil::room,      Veil::filter,
                                  Veil::with_owner, Veil::parent,     Veil::attachment};

inline std::ostream& operator<<(std::ostream& out, Veil veil) {
    constexpr std::array names{"role", "owner_only", "room", "filter", "with_owner", "parent", "attachment"};
    return out << "hidden by " << names.at(static_cast<std::size_t>(veil));
}

/// An actor without an owner, which one of those ways hides from a player or shows.
class Veiled {
public:
    Veiled(Stage& stage, Veil way, PlayerId player) : veil(way), world_(stage.world()), player_(player) {
        if (veil >= Veil::with_owner) carrier_ = stage.spawn(Kind::plain);
        actor = stage.spawn(veil == Veil::filter ? Kind::shy : Kind::pawn, {},
                            {.owner_actor = veil == Veil::with_owner ? carrier_ : Handle{},
                             .parent = veil == Veil::parent ? carrier_ : Handle{}});
        if (veil == Veil::with_owner) world_.set_relevancy(actor, Relevancy::with_owner);
        if (veil == Veil::attachment) world_.attach(actor, carrier_);
    }

    void set_hidden(bool hidden) const {
        if (veil == Veil::role) {
            world_.set_remote_role(actor, hidden ? Role::none : Role::simulated_proxy);
        } else if (veil == Veil::owner_only) {
            world_.set_relevancy(actor, hidden ? Relevancy::owner_only : Relevancy::usual);
        } else if (veil == Veil::filter) {
            actor->hidden_from.assign(hidden ? 1 : 0, player_);
        } else {
            world_.set_room(carrier_ ? carrier_ : actor.handle(), hidden ? 99 : 0);
        }
    }

    Veil veil;
    Ref<Figure> actor;

private:
    World& world_;
    PlayerId player_;
    Handle carrier_;
};

/// One for each way.
inline std::vector<Veiled> spawn_veiled(Stage& stage, PlayerId player) {
    std::vector<Veiled> all;
    all.reserve(veils.size());
    for (const Veil veil : veils) all.emplace_back(stage, veil, player);
    return all;
}

}  // namespace test_game
