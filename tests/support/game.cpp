#include "support/game.hpp"

namespace test_game {

void Piece::note(std::string_view what, std::optional<int> value, PlayerId caller) const {
    world().context<Journal>().entries.push_back(
        {handle(), what, value, health, world().updated_at(handle()), caller});
}

void Piece::on_spawn() {
    first_position = position;
    note("spawn", health);
}

void Piece::on_owner() const {
    world().owner(handle()) ? note("owned with ammo", ammo) : note("disowned");
}

void Piece::on_target(Ref<Soldier>) const {
    target ? note("target has health", target->health) : note("target is null");
}

void Piece::introduce(Handle other) const {
    const Piece* const piece = find(world(), other);
    piece ? note("met one with health", piece->health) : note("met nobody");
}

void Piece::upload(Blob blob) const {
    note("upload", static_cast<int>(blob.size()));
    world().context<Journal>().last_blob = std::move(blob);
}

void Piece::download(Blob blob) const {
    note("download", static_cast<int>(blob.size()));
    world().context<Journal>().last_blob = std::move(blob);
}

void Soldier::step(const Move& move, Step) {
    if (!has_authority()) return;
    position.x += move.forward;
    note("input", move.number);
}

const Schema& game_schema() {
    static const Schema schema = Schema::of<Crate, Barrel, Soldier, Banner>();
    return schema;
}

Piece* find(World& world, Handle actor) {
    if (Piece* const soldier = world.get<Soldier>(actor).get()) return soldier;
    if (Piece* const crate = world.get<Crate>(actor).get()) return crate;
    if (Piece* const barrel = world.get<Barrel>(actor).get()) return barrel;
    return world.get<Banner>(actor).get();
}

std::vector<Handle> pieces_of(World& world) {
    std::vector<Handle> pieces;
    const auto add = [&](const Piece&, Handle handle) { pieces.push_back(handle); };
    world.each<Crate>(add);
    world.each<Barrel>(add);
    world.each<Soldier>(add);
    world.each<Banner>(add);
    return pieces;
}

}  // namespace test_game
