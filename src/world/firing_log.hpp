#pragma once

#include "world/catalog.hpp"

namespace throng::detail {

/// The payloads of the last firings of one event, for each actor of a type, with the tick that each was
/// captured in. They are kept out of the rows, which so stay narrow for the many ticks in which nothing
/// fires.
class FiringLog {
public:
    explicit FiringLog(const EventInfo& event);

    void reset(std::uint32_t place);
    /// Takes in what has fired since the last time, when the count in the actor's row has changed. True if
    /// something could not be sent as it was.
    bool capture(std::uint32_t place, void* object, Tick tick);

    /// What a viewer lacks.
    struct Lack {
        /// The event's count in the row that it gets.
        std::uint32_t count;
        /// It has the payloads up to this tick.
        Tick since;
        /// Except perhaps the newest, since the actor is new to it.
        bool is_new;
    };

    /// A quick test, for a loop over many actors.
    bool has_fired_after(std::uint32_t place, Tick tick) const { return fired_at_[place] > tick; }
    void prefetch(std::uint32_t place) const;
    std::uint32_t count_due(std::uint32_t place, const Lack& lack) const;
    /// Writes that count, and those payloads as full rows, from the newest back.
    void write_due(BitWriter& out, std::uint32_t place, const Lack& lack, Tier tier) const;

private:
    bool record(std::uint32_t* firing, void* object, std::uint32_t age, std::size_t tier);

    const EventInfo* event_;
    std::uint32_t burst_;
    /// A firing is its tick, and for each format the length of its code and that code, made once for all
    /// viewers. This is where each tier's is; a midground with the foreground's format shares it.
    std::array<std::size_t, 2> offsets_{};
    std::size_t firing_size_ = 0;
    std::size_t stride_ = 0;
    /// By place: the count, how many firings are kept, where the newest is, and a ring of them.
    std::vector<std::uint32_t> words_;
    std::vector<Tick> fired_at_;
    std::vector<std::uint32_t> lanes_;
};

}  // namespace throng::detail
