#include "timeline/rounding.hpp"

namespace throng::detail {
namespace {

/// So many actors stay in the cache while each of their fields has its turn.
constexpr std::uint32_t rounding_batch = 64;

/// True if some value was outside its format.
bool round_field(WorldState& world, const TypeInfo& type, std::uint32_t field,
                 std::span<void* const> objects) {
    const CodingTable& coding = type.table.fields[field].tiers[0];
    const std::vector<Lane>& lanes = type.fields[field].lanes;
    world.scratch.resize(objects.size() * lanes.size());
    bool adjusted = coding.encode(coding.codec, objects, {world.scratch.data(), lanes.size(), lanes.size()});
    for (std::size_t i = 0; i < objects.size(); ++i) {
        const std::span row = std::span{world.scratch}.subspan(i * lanes.size(), lanes.size());
        adjusted |= clamp_row(lanes, row);
        LaneReader in{row, &world.world};
        coding.decode(coding.codec, in, objects[i]);
    }
    return adjusted;
}

/// Whether a client can step an actor that it has no input for. If not, a crowd of NPCs needs no rounding.
bool moves_without_input(const WorldState& world, const TypeInfo& type) {
    return !type.table.input_step.input || !type.table.steps.empty() || type.table.options.predicted ||
           world.physics;
}

void round_pool(WorldState& world, Pool& pool, std::vector<bool>& adjusted) {
    std::array<void*, rounding_batch> objects{};
    const bool rounds_all = moves_without_input(world, pool.type());
    pool.ever_owned.grow(pool.places());
    for (Pool::Place first = 0; first < pool.places(); first += rounding_batch) {
        const Pool::Place end = std::min(first + rounding_batch, static_cast<Pool::Place>(pool.places()));
        if (!pool.schedule.any_awake_in(first, end - 1)) continue;
        std::size_t count = 0;
        for (Pool::Place place = first; place < end; ++place) {
            if (pool.schedule.is_awake(place) && (rounds_all || pool.ever_owned.contains(place)))
                objects[count++] = pool.object(place);
        }
        for (const std::uint32_t field : pool.type().predicted_fields) {
            if (round_field(world, pool.type(), field, std::span{objects}.first(count)))
                adjusted[field] = true;
        }
    }
}

}  // namespace

void round_predicted(WorldState& world, Snapshot& snapshot) {
    const WorldState::Frozen frozen{world};
    for (Pool& pool : world.actors.pools()) {
        if (!pool.type().predicted_fields.empty()) round_pool(world, pool, snapshot.adjusted(pool.type()));
    }
}

}  // namespace throng::detail
