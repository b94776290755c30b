#include "arena/rules/game.hpp"

#include "arena/rules/blade.hpp"
#include "arena/rules/pickup.hpp"
#include "arena/rules/rocket.hpp"

namespace throng::arena {

const Schema& schema() {
    static const Schema types =
        Schema::of<Venue, Walker, Bout, Contender, Fighter, Rocket, Missile, Blast, Dot, Blade, Pickup>();
    return types;
}

}  // namespace throng::arena
