#include "session/levels.hpp"

#include "world/level_change.hpp"

namespace throng::detail {

using Progress = Connection::Progress;

void Levels::store(const Message& message, std::vector<std::byte>& bytes) {
    const Bytes written = messages_.write(message);
    bytes.assign(written.begin(), written.end());
}

void Levels::change(const Level& level) {
    check(!std::exchange(changing_, true), "change_level was called while a level was being changed");
    for (Connection* const connection : connections_.by_player()) {
        if (!connection || connection->phase != Connection::Phase::playing) continue;
        CallWindow& window = connection->recipient.window;
        if (connection->is_ready()) window.end = outbox_size();
        connection->progress = Progress::to_be_told;
        world_.ownership.seat(connection->player()).ready = false;
    }
    enter_level(world_, level);
    const Placed& placed = world_.placed;
    store(LevelChange{++number_, world_.sent_tick, placed.fingerprint(), placed.level(), placed.handles()},
          change_);
    changing_ = false;
}

void Levels::receive(Connection& connection) {
    connection.recipient.window = {outbox_size(), 0, 0};
    if (number_ != 0) return;
    connection.progress = Progress::ready;
    begin(connection);
}

void Levels::on_loaded(Connection& connection, const LevelLoaded& loaded) {
    if (loaded.number != number_ || connection.progress != Progress::loading) return;
    connection.progress = Progress::starting;
    start_wanted_ = true;
    connection.recipient.start_afresh();
    begin(connection);
    on_ready(connection.player());
}

void Levels::begin(Connection& connection) {
    const PlayerId player = connection.player();
    CallWindow& window = connection.recipient.window;
    window = {window.first_verdict, outbox_size()};
    world_.ownership.seat(player).ready = true;
    world_.ownership.remind(player);
    world_.reviews.add(player);
}

void Levels::prepare() {
    if (!std::exchange(start_wanted_, false)) return;
    LevelStart start{world_.tick};
    const std::span<const Placed::Entry> entries = world_.placed.entries();
    for (std::uint32_t position = 0; position < entries.size(); ++position) {
        const FoundActor actor = world_.actors.find(entries[position].handle);
        if (!actor || !actor.record().pristine) start.altered.push_back(position);
    }
    store(start, start_);
}

void Levels::tell(Connection& connection) const {
    if (connection.progress == Progress::to_be_told) {
        connection.recipient.tell(change_, world_.now);
        connection.progress = Progress::loading;
    } else if (connection.progress == Progress::starting) {
        connection.recipient.tell(start_, world_.now);
        connection.progress = Progress::ready;
    }
}

}  // namespace throng::detail
