"""Runs the soak as CI must: a hundred seeds without a violation, in which everything happens."""

import json
import unittest

from test_program import run

FEATURES = {
    "addresses": "player predicate radius room team",
    "calls": "answered client_reliable client_unreliable server_reliable server_unreliable",
    "checks": "canaries_in_packets copies groups reach twin_packets",
    "conditions": "autonomous_only closed initial_only only_for only_while owner_only simulated_only "
                  "skip_owner team_only",
    "faults": "bursts client_stalls duplicates loss partitions reordering server_stalls",
    "inputs": "of_former_owners of_owners stand_ins",
    "items": "added changed lists maps removed",
    "levels": "changes first placed_destroyed placed_untouched placed_written",
    "links": "attached checked detached",
    "owner_writes": "changed refused taken",
    "owners": "chained gained possessed set",
    "pace": "dormant forced rates woken",
    "players": "dropped heard_of_kick joined left resumed spectators",
    "race": "client_stalls corrections drifting_clocks inputs inputs_during_handovers knock_backs "
            "late_first_ticks late_presses partitions presses_demanded presses_replayed server_stalls "
            "several_possessed shots_refused shots_refused_after_their_end small_tiers stand_ins swaps "
            "resumes taken_away teleports",
    "refusals": "disconnected no_actor not_owner out_of_range rate_limited wrong_direction",
    "relevancy": "absent always cull_distance filter line_of_sight lost owner_only room usual with_owner",
    "roles": "authority autonomous dumb none simulated torn_off",
    "servers": "dedicated listen without_background",
    "spawns": "child destroyed expired lasting on_clients temporary",
    "tiers": "background changes foreground midground",
    "types": "compiled drawn",
    "writes": "asleep awake on_proxies",
}


class Soak(unittest.TestCase):
    def figures(self, *arguments):
        result = run("soak", *arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout)

    def test_a_hundred_seeds_use_every_feature_and_keep_every_promise(self):
        figures = self.figures("--seeds", 100, "--jobs", 2)
        self.assertEqual((figures["seeds"], figures["violations"]), (100, 0))
        exercised = figures["exercised"]
        self.assertGreater(exercised["ticks"], 100 * 600)
        self.assertGreater(exercised["events"], 0)
        missing = [f"{group}.{name}" for group, names in FEATURES.items() for name in names.split()
                   if not exercised.get(group, {}).get(name)]
        self.assertEqual(missing, [])

    def test_the_race_alone_is_the_same_race(self):
        alone = self.figures("--seeds", 2, "--only-race")["exercised"]
        self.assertEqual(alone, {"race": self.figures("--seeds", 2)["exercised"]["race"]})

    def test_threads_change_nothing(self):
        seeds = ("--seeds", 4, "--first-seed", 7)
        self.assertEqual(self.figures(*seeds), self.figures(*seeds, "--jobs", 3))
