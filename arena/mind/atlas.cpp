#include "arena/mind/atlas.hpp"

#include <throng/recast.hpp>

#include "arena/rules/fighter.hpp"

namespace throng::arena {

const Navigation* Atlas::navigation_of(const Map& map) {
    const auto [entry, is_new] = meshes_.try_emplace(map.text);
    if (!is_new) return entry->second.get();
    Result<RecastNavigation> built = RecastNavigation::build(map.scenery, fighter_movement);
    if (built) {
        entry->second = std::make_unique<RecastNavigation>(std::move(*built));
    } else {
        on_warning("bots cannot find their way in this level: " + built.error().message);
    }
    return entry->second.get();
}

}  // namespace throng::arena
