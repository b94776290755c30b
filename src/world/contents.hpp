#pragma once

#include "world/item_log.hpp"

namespace throng::detail {

/// A viewer, as far as the conditions of one actor's fields care.
struct Beholder {
    PlayerId player;
    Team team = 0;
    bool owns = false;
};

/// What is captured of the actors of a type besides their rows: lists and maps, and the teams and players
/// that their fields are for.
class Contents {
public:
    explicit Contents(const TypeInfo& type) : type_(&type) {}

    bool is_needed() const { return !type_->collections.empty() || !type_->audiences.empty(); }

    void reset(std::uint32_t place);
    /// Sets a flag in `adjusted`, by field, for each that had something which could not be sent as it was.
    void capture(std::uint32_t place, void* object, std::vector<bool>& adjusted);

    const ItemLog& log(std::uint32_t place, std::uint32_t collection) const {
        return logs_[place * type_->collections.size() + collection];
    }

    /// The audiences of an actor that a viewer is outside of.
    Audiences outside(std::uint32_t place, Mark mark, const Beholder& viewer) const;

private:
    struct Members {
        Team team = 0;
        /// Sorted.
        std::vector<PlayerId> players;
    };

    const TypeInfo* type_;
    std::vector<ItemLog> logs_;
    std::vector<Members> audiences_;
    ItemLog::Scratch scratch_;
};

}  // namespace throng::detail
