#pragma once

#include "world/firing_log.hpp"
#include "world/item_log.hpp"

namespace throng::detail {

/// A viewer, as far as the conditions of one actor's fields care.
struct Beholder {
    PlayerId player;
    Team team = 0;
    bool owns = false;
};

/// What is captured of the actors of a type besides their rows: lists and maps, the payloads of events, and
/// the teams and players that their fields are for.
class Contents {
public:
    explicit Contents(const TypeInfo& type)
        : type_(&type), firings_(type.events.begin(), type.events.end()) {}

    bool is_needed() const { return !type_->collections.empty() || !type_->audiences.empty(); }

    void reset(std::uint32_t place);
    /// Sets a flag in `adjusted`, by field, for each that had something which could not be sent as it was.
    void capture(std::uint32_t place, void* object, std::vector<bool>& adjusted);

    const ItemLog& log(std::uint32_t place, std::uint32_t collection) const {
        return logs_[place * type_->collections.size() + collection];
    }

    /// By event. `capture` leaves these alone, since only the few rows whose count has changed need a look.
    std::span<FiringLog> firings() { return firings_; }
    std::span<const FiringLog> firings() const { return firings_; }

    /// The audiences of an actor that a viewer is outside of.
    Audiences outside(std::uint32_t place, Mark mark, const Beholder& viewer) const;

private:
    struct Members {
        Team team = 0;
        /// Sorted.
        std::vector<PlayerId> players;
    };

    const TypeInfo* type_;
    std::vector<FiringLog> firings_;
    std::vector<ItemLog> logs_;
    std::vector<Members> audiences_;
    ItemLog::Scratch scratch_;
};

}  // namespace throng::detail
