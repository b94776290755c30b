#pragma once

#include <gmock/gmock.h>
#include <throng/throng.hpp>

#include <deque>

#include "arena/rules/aim.hpp"
#include "arena/rules/blade.hpp"
#include "arena/rules/deathmatch.hpp"
#include "arena/rules/pickup.hpp"
#include "arena/rules/rocket.hpp"

namespace throng::arena::test {

using namespace std::chrono_literals;

/// A world's stage, with all that it was told.
struct Screen {
    Screen();

    int count(Cue::Kind kind) const;
    int count(ShotCue::Kind kind) const;
    std::vector<Notice> notices_of(Notice::Kind kind) const;

    Stage stage;
    std::vector<Cue> cues;
    std::vector<ShotCue> shot_cues;
    std::vector<Notice> notices;
};

struct Player : Screen {
    World& world() const { return client->world(); }
    /// On the server.
    Ref<Fighter> fighter() const { return contender->fighter; }

    template <class T>
    Ref<T> copy_of(Ref<T> actor) const {
        return world().get<T>(actor);
    }

    Client* client = nullptr;
    /// On the server.
    Ref<Contender> contender;
    /// Sent in every tick, but its buttons only once.
    Command command;
    /// Of more than a centimetre.
    int corrections = 0;
};

template <class T>
std::vector<Ref<T>> all(World& world) {
    std::vector<Ref<T>> found;
    world.each<T>([&](T& /*members*/, Handle actor) { found.push_back(world.get<T>(actor)); });
    return found;
}

/// A deathmatch over round trips of 150 ms that lose 5% each way. The hall has walls at 30 m on all sides, a
/// screen whose middle is at (0, -20), a lift at (-20, 20), and pickups along y = 25.
class Match : public testing::Test {
protected:
    explicit Match(const DeathmatchOptions& options = {});

    /// It looks along x.
    Player& join(const std::string& name, glm::vec3 place);
    /// Puts its fighter there, and waits until everybody knows.
    void put(Player& player, glm::vec3 place);
    void draw(Player& player, Weapon weapon);
    /// Until the server has taken the shot.
    void fire(Player& player);
    /// Long enough for any news to reach every client.
    void settle() { rig.advance(20); }

    Screen hall;
    std::deque<Player> players;
    Rig rig;
    World& world = rig.server().world();
    Deathmatch referee;
};

}  // namespace throng::arena::test
