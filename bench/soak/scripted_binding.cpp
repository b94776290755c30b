#include "bench/soak/binding.hpp"
#include "bench/soak/scripted_values.hpp"

namespace throng::bench::soak {
namespace {

using runtime::Object;

runtime::List arguments_of(const Note& note) {
    return {std::int64_t{note.number}, note.about, static_cast<std::int64_t>(note.secret)};
}

void read_items(const Object& object, std::size_t field, Items& items) {
    items.clear();
    if (const runtime::List* const list = object.list(field)) {
        for (const runtime::Value& item : *list) items.push_back({0, word_in(item)});
    } else {
        for (const auto& [key, item] : *object.map(field))
            items.push_back({static_cast<int>(word_in(key)), word_in(item)});
    }
}

void write_items(Object& object, std::size_t field, const Items& items) {
    if (runtime::List* const list = object.list(field)) {
        list->clear();
        for (const Item& item : items) list->emplace_back(static_cast<std::int64_t>(item.value));
    } else {
        runtime::Map& map = *object.map(field);
        map.clear();
        for (const Item& item : items) map[std::int64_t{item.key}] = static_cast<std::int64_t>(item.value);
    }
}

class ScriptedBinding final : public Binding {
public:
    ScriptedBinding(const TypePlan& plan, runtime::Type type) : plan_(plan), type_(std::move(type)) {}

    Handle spawn(World& world, const Values& values, const SpawnOptions& options) const override {
        return must(runtime::spawn(world, make(values), options));
    }

    void place(Level& level, std::string name, const Values& values) const override {
        level.place(std::move(name), make(values));
    }

    Handle identify(World& world, Handle actor) const override {
        const Object* const object = world.get<Object>(actor).get();
        return object ? object->handle() : Handle{};
    }

    void read(World& world, Handle actor, Values& values) const override {
        const Object& object = *world.get<Object>(actor);
        for (std::size_t field = 0; field < plan_.fields.size(); ++field) {
            if (plan_.fields[field].is_collection()) {
                read_items(object, field, values.items[field]);
            } else {
                values.words[field] = word_in(object.get(field));
            }
        }
    }

    void write(World& world, Handle actor, std::size_t field, Word word, const Items& items) const override {
        set(*world.get<Object>(actor), field, word, items);
    }

    void set_gates(World& /*world*/, Handle /*actor*/, const Gates& /*gates*/) const override {}

    CallStatus call(World& world, Handle actor, Rpc rpc, const To* address, const Note& note) const override {
        const Object& object = *world.get<Object>(actor);
        const auto index = static_cast<std::size_t>(rpc);
        const runtime::List arguments = arguments_of(note);
        return must(address ? object.call(*address, index, arguments) : object.call(index, arguments));
    }

    void ask(World& world, Handle actor, const Note& note, OnAnswer on_answer) const override {
        const auto convert = [on_answer = std::move(on_answer)](const Answer<runtime::Value>& answer) {
            if (!answer) return on_answer(tl::unexpected{answer.error()});
            on_answer(static_cast<std::uint32_t>(word_in(*answer)));
        };
        must(world.get<Object>(actor)->ask(plan_of(Rpc::query).name, convert, arguments_of(note)));
    }

private:
    void set(Object& object, std::size_t field, Word word, const Items& items) const {
        if (plan_.fields[field].is_collection()) return write_items(object, field, items);
        must(object.set(field, value_of(plan_.fields[field], word)));
    }

    Object make(const Values& values) const {
        Object object{type_};
        for (std::size_t field = 0; field < plan_.fields.size(); ++field)
            set(object, field, values.words[field], values.items[field]);
        return object;
    }

    const TypePlan& plan_;
    runtime::Type type_;
};

}  // namespace

std::unique_ptr<Binding> bind_scripted(const TypePlan& plan, runtime::Type type) {
    return std::make_unique<ScriptedBinding>(plan, std::move(type));
}

}  // namespace throng::bench::soak
