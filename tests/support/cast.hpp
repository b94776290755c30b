#pragma once

// A second small game, for roles, conditions, lists, relevancy and levels. Its types are described in
// cast.cpp, each with tiers and without, so that a test compiles none of them.

#include <map>

#include "support/game.hpp"
#include "support/log.hpp"

namespace test_game {

/// What an actor replicates beyond that of a `plain` one.
enum class Kind : std::uint8_t {
    plain,
    pawn,    ///< Links, input, the owner's writes, and the conditions that cost nothing per viewer.
    spy,     ///< Links, and every condition.
    bag,     ///< Lists and a map, in every tier.
    pouch,   ///< The same, in the foreground only.
    shy,     ///< `relevant_if`.
    lurker,  ///< `line_of_sight`.
};

/// The base of every type, and the members of all. A field is in every tier unless it says otherwise.
struct Figure : Actor {
    static constexpr std::uint32_t most_items = 1000;

    Vec position;
    int health = 100;
    int stance = 0;  ///< In the foreground only.
    Ref<Figure> target;

    // Of a pawn and a spy.
    int ammo = 0;         ///< `owner_only`
    int recoil = 0;       ///< `autonomous_only`
    int colour = 0;       ///< `initial_only`
    bool guided = false;  ///< Not sent.
    int heading = 0;      ///< `only_while` guided.

    // Of a pawn.
    int aim = 0;          ///< The owner writes it. The server refuses a negative one, and allows 90 at most.
    int emote = 0;        ///< The owner writes it, five times a second at most.
    int memo = 0;         ///< The owner writes it, and nobody else gets it.
    int echo = 0;         ///< `notify_always`
    bool turned = false;  ///< By a quarter, from x to y, for what is attached to it.

    // Of a spy.
    int pose = 0;                      ///< `skip_owner`
    int trail = 0;                     ///< `simulated_only`
    Team team = 0;                     ///< Not sent.
    int plan = 0;                      ///< `team_only`
    std::vector<PlayerId> confidants;  ///< Not sent.
    int secret = 0;                    ///< `only_for` the confidants.
    int signal = 0;                    ///< `team_only`, `skip_owner` and `only_while` guided.

    // Of a bag and a pouch.
    std::vector<int> items;
    std::map<int, int> counts;
    std::vector<int> loot;    ///< `owner_only`
    std::vector<int> orders;  ///< `team_only`

    std::vector<PlayerId> hidden_from;  ///< Of a shy one.
    float wall = 1000;                  ///< A lurker is seen by eyes whose x is less.

    // How often each step ran on this side.
    int steps = 0;
    int simulated_steps = 0;
    int inputs = 0;

    /// Returns the number.
    int request(int number) const;
    void tell(int number) const { say(*this, "tell", {number}); }
    void whisper(int number) const { say(*this, "whisper", {number}); }
    void introduce(Ref<Figure> other) const;
    void announce(int number) const { say(*this, "announce", {number}); }
    void flash(int number) const { say(*this, "flash", {number}); }

    static constexpr auto replication() {
        return describe<Figure>(
            "Figure", server_rpc<&Figure::request>("request", reliable),
            client_rpc<&Figure::tell>("tell", reliable), client_rpc<&Figure::whisper>("whisper"),
            client_rpc<&Figure::introduce>("introduce", reliable),
            multicast_rpc<&Figure::announce>("announce", reliable), multicast_rpc<&Figure::flash>("flash"));
    }
};

const Schema& cast_schema();

Ref<Figure> spawn_figure(World& world, Kind kind, bool tiered, const Figure& initial = {},
                         const SpawnOptions& options = {});
void place_figure(Level& level, std::string name, Kind kind, bool tiered, const Figure& initial = {});

/// A game's own storage for all the types, in one world.
class Wardrobe {
public:
    explicit Wardrobe(World& world);

    /// Moves every object to new memory.
    void rearrange();
    std::size_t size() const;

private:
    template <class T>
    class Shelf;
    struct AnyShelf {
        virtual ~AnyShelf() = default;
        virtual void rearrange() = 0;
        virtual std::size_t size() const = 0;
    };

    std::vector<std::unique_ptr<AnyShelf>> shelves_;
};

}  // namespace test_game
