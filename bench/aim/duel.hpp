#pragma once

#include <throng/base/result.hpp>

#include <glm/vec3.hpp>

#include <vector>

namespace throng::bench::aim {

struct DuelOptions {
    double rtt_ms = 200;
    double loss_percent = 5;
    double minutes = 30;
    int seed = 1;
    bool no_rewind = false;
    bool keeps_path = false;
};

/// Shots of one kind on the shooter's screen, and how many of them the server took for hits.
struct Verdicts {
    int shots = 0;
    int confirmed = 0;
};

/// Where both were in one frame of the shooter's: as it drew them, and on the server at that moment.
struct PathPoint {
    double seconds;
    glm::vec3 own_drawn;
    glm::vec3 own_true;
    glm::vec3 target_drawn;
    glm::vec3 target_true;
};

struct DuelFigures {
    /// Of over a centimetre, for the player who had more.
    int corrections = 0;
    Verdicts hits;
    Verdicts misses;
    /// Shots on which the client's own trace and plain geometry disagree, and players who end up elsewhere
    /// than the server has them.
    int mismatches = 0;
    float nearest = 1e9F;
    float farthest = 0;
    /// Of the shooter, with all headers.
    double up_kbit_s = 0;
    double down_kbit_s = 0;
    std::vector<PathPoint> path;
};

Result<DuelFigures> run_duel(const DuelOptions& options);

}  // namespace throng::bench::aim
