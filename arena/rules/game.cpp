#include "arena/rules/game.hpp"

#include "arena/rules/battle/front.hpp"
#include "arena/rules/battle/grenade.hpp"
#include "arena/rules/battle/soldier.hpp"
#include "arena/rules/blade.hpp"
#include "arena/rules/pickup.hpp"
#include "arena/rules/rocket.hpp"

namespace throng::arena {

const Schema& schema() {
    static const Schema types = Schema::of<Venue, Walker, Bout, Contender, Fighter, Rocket, Missile, Blast,
                                           Dot, Blade, Pickup, Front, Soldier, Grenade>();
    return types;
}

}  // namespace throng::arena
