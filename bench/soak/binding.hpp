#pragma once

#include <functional>
#include <memory>
#include <throng/session/client.hpp>
#include <throng/world/runtime.hpp>

#include "bench/soak/plan.hpp"
#include "bench/soak/side.hpp"

namespace throng::bench::soak {

using OnAnswer = std::function<void(Answer<std::uint32_t>)>;

/// The objects of one type as the model's plain values, whether the type is compiled or drawn.
class Binding {
public:
    Binding() = default;
    Binding(const Binding&) = delete;
    Binding& operator=(const Binding&) = delete;
    virtual ~Binding() = default;

    virtual Handle spawn(World& world, const Values& values, const SpawnOptions& options) const = 0;
    virtual void place(Level& level, std::string name, const Values& values) const = 0;

    /// Which actor the object that a handle leads to says that it is; none if there is no object.
    virtual Handle identify(World& world, Handle actor) const = 0;
    virtual void read(World& world, Handle actor, Values& values) const = 0;
    virtual void write(World& world, Handle actor, std::size_t field, Word word,
                       const Items& items) const = 0;
    virtual void set_gates(World& world, Handle actor, const Gates& gates) const = 0;

    /// The address may be null.
    virtual CallStatus call(World& world, Handle actor, Rpc rpc, const To* address,
                            const Note& note) const = 0;
    virtual void ask(World& world, Handle actor, const Note& note, OnAnswer on_answer) const = 0;
};

/// An object of a drawn type has no members but its fields, so its gates are kept for it.
using GatesOf = std::function<Gates(Handle)>;

runtime::Type define_scripted(const TypePlan& plan, const GatesOf& gates_of);
/// The plan must outlive it.
std::unique_ptr<Binding> bind_scripted(const TypePlan& plan, runtime::Type type);

TypePlan plan_of_compiled(Origin origin);
std::unique_ptr<Binding> bind_compiled(Origin origin);
/// The compiled types that the plan has drawn, and the others.
Result<Schema> schema_of(const Plan& plan, const std::vector<runtime::Type>& scripted);

/// Has a client send what `next` gives, whatever type it possesses.
void send_inputs(Client& client, const std::function<std::uint32_t()>& next);

}  // namespace throng::bench::soak
