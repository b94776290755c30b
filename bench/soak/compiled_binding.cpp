#include <algorithm>

#include "bench/soak/binding.hpp"
#include "bench/soak/compiled_types.hpp"

namespace throng::bench::soak {
namespace {

constexpr std::size_t fields_of_piece = 3;

void read_piece(const Piece& piece, Values& values) {
    const bool misleads = piece.target && piece.target->handle() != piece.target.handle();
    values.words[0] = piece.seal;
    values.words[1] = word_of(Point{piece.position.x, piece.position.y});
    values.words[2] = misleads ? garbled : word_of(piece.target.handle());
}

void read_rest(const Pawn& pawn, Values& values) {
    values.words[3] = pawn.purse.coins;
    values.words[4] = pawn.purse.mark();
    values.words[5] = pawn.aim;
    values.words[6] = pawn.shots.last();
}

void read_rest(const Crate& crate, Values& values) {
    values.items[3].clear();
    for (const Word item : crate.items) values.items[3].push_back({0, item});
    values.items[4].clear();
    for (const auto& [key, label] : crate.labels) values.items[4].push_back({key, label});
    values.words[5] = crate.orders;
}

/// A level's actors have no world, and refer to nothing.
void write_piece(Piece& piece, World* world, std::size_t field, Word word) {
    if (field == 0) piece.seal = word;
    if (field == 1) piece.position = {spot_in(word).point()[0], spot_in(word).point()[1]};
    if (field == 2 && world) piece.target = world->get<Piece>(handle_in(word));
}

void write_rest(Pawn& pawn, std::size_t field, Word word, const Items& /*items*/) {
    if (field == 3) pawn.purse.coins = word;
    if (field == 4) pawn.purse.set_mark(word);
    if (field == 5) pawn.aim = word;
    while (field == 6 && pawn.shots.last() < word) pawn.shots.fire(pawn.shots.last() + 1);
}

void write_rest(Crate& crate, std::size_t field, Word word, const Items& items) {
    if (field == 3) {
        crate.items.clear();
        for (const Item& item : items) crate.items.push_back(item.value);
    } else if (field == 4) {
        crate.labels.clear();
        for (const Item& item : items) crate.labels[item.key] = item.value;
    } else {
        crate.orders = word;
    }
}

template <auto Function>
CallStatus send(Ref<Piece> actor, const To* address, const Note& note) {
    return address ? call<Function>(*address, actor, note.number, note.about, note.secret)
                   : call<Function>(actor, note.number, note.about, note.secret);
}

CallStatus send_malformed(Ref<Piece> actor, const To* /*address*/, const Note& note) {
    return call<&relay::malformed>(actor, note.number, Unsound{});
}

/// In the order of `Rpc`.
constexpr std::array senders{&send<&relay::on_client<Rpc::tell>>,
                             &send<&relay::on_client<Rpc::whisper>>,
                             &send<&relay::on_client<Rpc::announce>>,
                             &send<&relay::on_client<Rpc::shout>>,
                             &send<&relay::on_client<Rpc::flash>>,
                             &send<&relay::on_client<Rpc::glow>>,
                             &send<&relay::on_server<Rpc::request>>,
                             &send<&relay::on_server<Rpc::query>>,
                             &send<&relay::on_server<Rpc::nudge>>,
                             &send<&relay::on_server<Rpc::limited>>,
                             &send_malformed};

template <class T, std::size_t Fields>
class CompiledBinding final : public Binding {
public:
    Handle spawn(World& world, const Values& values, const SpawnOptions& options) const override {
        return world.spawn<T>(make(&world, values), options);
    }

    void place(Level& level, std::string name, const Values& values) const override {
        level.place(std::move(name), make(nullptr, values));
    }

    Handle identify(World& world, Handle actor) const override {
        const Piece* const piece = world.get<Piece>(actor).get();
        return piece ? piece->handle() : Handle{};
    }

    void read(World& world, Handle actor, Values& values) const override {
        const T& object = *world.get<T>(actor);
        read_piece(object, values);
        read_rest(object, values);
    }

    void write(World& world, Handle actor, std::size_t field, Word word, const Items& items) const override {
        set(*world.get<T>(actor), &world, field, word, items);
    }

    void set_gates(World& world, Handle actor, const Gates& gates) const override {
        world.get<Piece>(actor)->gates = gates;
    }

    CallStatus call(World& world, Handle actor, Rpc rpc, const To* address, const Note& note) const override {
        return senders[static_cast<std::size_t>(rpc)](world.get<Piece>(actor), address, note);
    }

    void ask(World& world, Handle actor, const Note& note, OnAnswer on_answer) const override {
        throng::ask<&relay::on_server<Rpc::query>>(world.get<T>(actor), std::move(on_answer), note.number,
                                                   note.about, note.secret);
    }

private:
    static void set(T& object, World* world, std::size_t field, Word word, const Items& items) {
        if (field < fields_of_piece) return write_piece(object, world, field, word);
        write_rest(object, field, word, items);
    }

    static T make(World* world, const Values& values) {
        T object;
        for (std::size_t field = 0; field < Fields; ++field)
            set(object, world, field, values.words[field], values.items[field]);
        return object;
    }
};

}  // namespace

TypePlan plan_of_compiled(Origin origin) {
    TypePlan type{.name = origin == Origin::pawn ? "Pawn" : "Crate",
                  .origin = origin,
                  .fields = {{.tier = Tier::background, .notifies = true},
                             {.form = Form::location, .tier = Tier::background},
                             {.form = Form::reference, .tier = Tier::background, .notifies = true}},
                  .options = {.replicate_links = origin == Origin::crate},
                  .located = true,
                  .tiered = true,
                  .takes_input = origin == Origin::pawn,
                  .weight = 20};
    if (origin == Origin::pawn) {
        // The background counts the shots, but has no payload to compare.
        type.fields.insert(type.fields.end(), {{.notifies = true, .owner_only = true},
                                               {.tier = Tier::midground},
                                               {.owner_writes = true},
                                               {.form = Form::event, .tier = Tier::midground}});
    } else {
        type.fields.insert(type.fields.end(),
                           {{.form = Form::list, .tier = Tier::midground, .notifies = true},
                            {.form = Form::map, .only_for = true},
                            {.team_only = true}});
    }
    return type;
}

std::unique_ptr<Binding> bind_compiled(Origin origin) {
    if (origin == Origin::pawn) return std::make_unique<CompiledBinding<Pawn, 7>>();
    return std::make_unique<CompiledBinding<Crate, 6>>();
}

Result<Schema> schema_of(const Plan& plan, const std::vector<runtime::Type>& scripted) {
    const auto has = [&](Origin origin) {
        return std::ranges::count(plan.types, origin, &TypePlan::origin) > 0;
    };
    if (has(Origin::pawn))
        return has(Origin::crate) ? Schema::of<Pawn, Crate>(scripted) : Schema::of<Pawn>(scripted);
    return has(Origin::crate) ? Schema::of<Crate>(scripted) : Schema::of<>(scripted);
}

void send_inputs(Client& client, const std::function<std::uint32_t()>& next) {
    client.on_input([next] { return Move{next()}; });
    client.on_input(runtime::sampler(
        client.world(), [next](runtime::Object& /*actor*/) { return runtime::List{std::int64_t{next()}}; }));
}

}  // namespace throng::bench::soak
