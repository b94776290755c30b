#pragma once

#include "bench/soak/stage.hpp"

namespace throng::bench::soak {

/// Draws what the server does.
class Director {
public:
    Director(Model& model, Server& server, Stage& stage, Dice& dice)
        : model_(model), server_(server), stage_(stage), dice_(dice) {}

    /// Starts a level if the plan has them, and fills the world.
    void open();
    /// Half of a tick's operations.
    void act();
    void walk();
    void welcome(Player& player);
    /// Wakes or forces what was written in its sleep, so that all of it must arrive. False if nothing was.
    bool close();

    /// From the server, to the owner or to all.
    Note call(Record& record, Rpc rpc, const Record* about = nullptr);

private:
    using Operation = void (Director::*)(Record&);

    Record* any_actor();
    Record* pick();
    Record* older_than(const Record& record);
    Player* any_player();
    PlayerId any_player_or_none();
    bool has_dependants(const Record& record) const;
    World& world() { return server_.world(); }

    // In director.cpp.
    void populate();
    SpawnOptions draw_spawn_options();
    void spawn(Record& /*any*/);
    void destroy(Record& record);
    void tear_off(Record& record);
    void limit_life(Record& record);
    void write(Record& record);
    void change_gates(Record& record);
    void change_pace(Record& record);
    void change_group(Record& record);
    void change_level();

    // In director_access.cpp.
    void change_owner(Record& record);
    void possess(Record& record, Player& player);
    void change_role(Record& record);
    void change_relevancy(Record& record);
    void change_attachment(Record& record);
    void change_player(Record& record);
    void set_camera(Player& player, std::optional<Spot> camera);
    void change_view(Player& player, Record& record);

    // In director_calls.cpp.
    void make_call(Record& record);
    To draw_address(CallRecord& call);
    Note send(const CallRecord& call, const To* address);

    Model& model_;
    Server& server_;
    Stage& stage_;
    Dice& dice_;
    Record* last_picked_ = nullptr;
    /// Torn off, and still on the server.
    std::vector<Record*> remnants_;
};

inline constexpr Room rooms = 2;
inline constexpr Team teams = 2;

}  // namespace throng::bench::soak
