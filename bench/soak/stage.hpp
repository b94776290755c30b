#pragma once

#include "bench/soak/model.hpp"

namespace throng::bench::soak {

/// Does each thing twice: to the server's world, and to the model.
class Stage {
public:
    Stage(Model& model, Server& server, Dice& dice) : model_(model), server_(server), dice_(dice) {}

    /// The options' links must be to actors that are alive.
    Record& spawn(std::size_t type, const SpawnOptions& options);
    void change_level(int placed_actors);
    void destroy(Record& record);
    /// The model's half of that, for an actor that the server ends by itself.
    void bury(Record& record);
    void tear_off(Record& record);
    void set_life_span(Record& record, Tick ticks);

    void write(Record& record, std::size_t field, Word word);
    /// Gives the field some other value. A group's seals change together.
    void rewrite(Record& record, std::size_t field);
    void set_gates(Record& record, const Gates& gates);

    void attach(Record& record, Record& parent);
    void detach(Record& record);
    void set_dormant(Record& record, bool dormant);
    void force_update(Record& record);
    void form_group(const std::vector<Record*>& members);
    void dissolve(Group& group);

    std::size_t any_type();
    Duration span_of(Tick ticks) const;

private:
    Record& add_record(std::size_t type, bool placed);
    void name(Record& record, Handle handle);
    Values values_of(const Record& record) const;
    Word next_value(const Record& record, std::size_t field);
    Word new_secret(const Record& record, std::size_t field);
    void edit(Items& items, const Record& record, std::size_t field);
    static void leave_group(Record& record);
    static void cut_loose(Record& record);
    World& world() { return server_.world(); }

    Model& model_;
    Server& server_;
    Dice& dice_;
};

}  // namespace throng::bench::soak
