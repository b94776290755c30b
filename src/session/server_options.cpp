#include <fmt/core.h>
#include <throng/session/server.hpp>

#include "interest/tier_plan.hpp"
#include "session/link_setup.hpp"

namespace throng {

Result<> validate(const ServerOptions& options) {
    using detail::least_bits_per_second;
    if (!(options.tick_rate >= 1 && options.tick_rate <= 1000))
        return Error{fmt::format("tick_rate is {}, but must be from 1 to 1000", options.tick_rate)};
    if (options.bits_per_second != 0 && options.bits_per_second < least_bits_per_second) {
        return Error{fmt::format("bits_per_second is {}, but must be at least {}, or 0 for no cap",
                                 options.bits_per_second, least_bits_per_second)};
    }
    if (std::chrono::duration<double>{options.timeout}.count() * options.tick_rate < 2)
        return Error{"timeout is shorter than two ticks at this tick_rate, so every client would time out"};
    if (options.resume_grace < Duration{}) return Error{"resume_grace cannot be negative"};
    if (options.rewind_limit < Duration{} || options.rewind_limit > std::chrono::seconds{2})
        return Error{"rewind_limit must be from 0 to 2 seconds"};
    if (options.first_tick < 1 || options.first_tick > 4'000'000'000)
        return Error{
            fmt::format("first_tick is {}, but must be from 1 to 4,000,000,000", options.first_tick)};
    return detail::validate(options.tiers);
}

}  // namespace throng
