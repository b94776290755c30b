#pragma once

#include <throng/world/call.hpp>

#include <map>

#include "world/catalog.hpp"

namespace throng::detail {

/// A client's reliable calls that wait for an answer.
class Questions {
public:
    /// The number that the next one gets. It is never 0.
    std::uint32_t next_number() const { return last_ + 1 != 0 ? last_ + 1 : 1; }
    void add(const CallInfo& call, AnswerHandler handler);

    /// False if nothing has that number, or the result is malformed.
    bool answer(std::uint32_t number, CallStatus status, Bytes result, World& world);
    /// Tells all that no answer will come.
    void give_up();

private:
    struct Question {
        const CallInfo* call;
        AnswerHandler handler;
    };

    std::map<std::uint32_t, Question> waiting_;
    std::uint32_t last_ = 0;
};

}  // namespace throng::detail
