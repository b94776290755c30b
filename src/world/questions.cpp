#include "world/questions.hpp"

namespace throng::detail {

void Questions::add(const CallInfo& call, AnswerHandler handler) {
    last_ = next_number();
    waiting_[last_] = {&call, std::move(handler)};
}

bool Questions::answer(std::uint32_t number, CallStatus status, Bytes result, World& world) {
    const auto found = waiting_.find(number);
    if (found == waiting_.end()) return false;
    const std::vector<Lane>& format = found->second.call->result_lanes;
    std::vector<std::uint32_t> lanes(format.size());
    BitReader bits{result};
    if (status == CallStatus::accepted) read_row(bits, format, lanes);
    if (!bits.finished()) return false;
    LaneReader in{lanes, &world};
    waiting_.extract(found).mapped().handler(status, in);
    return true;
}

void Questions::give_up() {
    LaneReader nothing{{}};
    for (auto& [number, question] : std::exchange(waiting_, {}))
        question.handler(CallStatus::disconnected, nothing);
}

}  // namespace throng::detail
