#pragma once

#include <throng/gameplay/navigation.hpp>

#include <functional>
#include <map>

#include "arena/rules/map.hpp"

namespace throng::arena {

/// Builds one navigation mesh for each level text, for all the bots of a program to share.
class Atlas {
public:
    /// It lasts as long as the atlas. Null for a level that can have none, where bots roam blindly.
    const Navigation* navigation_of(const Map& map);

    /// Runs once for each such level.
    std::function<void(std::string_view)> on_warning = [](std::string_view /*warning*/) {};

private:
    std::map<std::string, std::unique_ptr<Navigation>> meshes_;
};

}  // namespace throng::arena
