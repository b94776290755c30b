#pragma once

#include "bench/soak/copy.hpp"

namespace throng::bench::soak {

/// Checks all that one client shows and runs.
class Witness final : public Side {
public:
    Witness(Model& model, World& world, Visits visit) : view_{model, world, visit} {}

    /// After each update of the client.
    void look();
    /// When the network has healed and nothing changes any more.
    void check_end(const Player& player);

    /// The client has destroyed everything, for a new level or for good.
    void clear_world();
    /// The client is about to make its copy of a level.
    void enter_level(std::size_t level) { level_ = level; }
    /// From now on the client's world is being taken down.
    void dismiss() { dismissed_ = true; }

    /// Null if the client does not hold the actor.
    Copy* copy_of(const Record& record) const;

    void spawned(Handle actor) override;
    void destroyed(Handle actor) override;
    void owner_changed(Handle actor) override;
    void role_changed(Handle actor) override;
    void tier_changed(Handle actor) override;
    void called(Handle actor, Rpc rpc, Caller caller, const Note& note) override;
    void took_input(Handle actor, std::uint32_t input, Step step) override;
    void stepped(Handle actor, bool simulated) override;
    void notified(Handle actor, std::size_t field) override;
    void item_changed(Handle actor, std::size_t field, Word before, Word after) override;
    void fired(Handle actor, std::uint32_t payload) override;
    void missed(Handle actor, unsigned firings) override;

private:
    /// Null, and a violation unless the actor is the client's own making, if no copy has that handle.
    Copy* subject(Handle actor, std::string_view callback);
    void check_welcome(const Record& record);
    void take_as_told(Copy& copy, std::size_t field);
    void become_heir(const Record& record);
    void check_presence(const Record& record);
    void check_group(const Copy& copy);
    void check_order(std::uint32_t number);

    // In witness_end.cpp.
    void check_absent(const Record& record);
    void check_held(Copy& copy);
    void check_links(const Record& record);
    void check_tiers();

    View view_;
    /// By the records' ids.
    std::vector<std::unique_ptr<Copy>> copies_;
    std::vector<bool> inherited_;
    /// Nothing while the client loads one.
    std::optional<std::size_t> level_ = 0;
    const Record* lost_heirloom_ = nullptr;
    std::uint32_t last_call_ = 0;
    std::size_t looks_ = 0;
    bool dismissed_ = false;
};

}  // namespace throng::bench::soak
