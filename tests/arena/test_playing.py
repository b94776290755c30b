"""A server and bots that play together, as two processes."""

import os
import resource
import signal
import unittest
from pathlib import Path

from processes import ProgramTest

EXAMPLE_CONFIG = Path(__file__).parents[2] / "arena" / "server.toml"


class Playing(ProgramTest):
    def check_crowd(self, server_flags=(), bot_flags=()):
        """Plays with more walkers than the two nearer tiers hold, and returns both reports."""
        server = self.server("--npcs", 600, *server_flags)
        self.assertIn("the walk, a load test, with 600 walkers", server.log())
        bots = self.bots(server, "--count", 12, "--full", 2, *bot_flags)
        self.let_play(server, bots)
        seen, served = bots.stop(), server.stop()

        self.assertEqual((seen["connected"], seen["dropped"], seen["actors_seen_min"]), (12, 0, 612))
        for tier in ("foreground", "midground", "background"):
            self.assertGreater(seen["rate_hz"][tier], 0, tier)
        self.assertGreater(seen["down_kbit_s"], 0)
        self.assertEqual((served["players_peak"], served["players_dropped"]), (12, 0))
        self.assertGreater(served["tick_hz"], 0)
        self.assertGreater(served["inputs_arrived_share"], 0)
        return seen, served

    def test_bots_hold_every_walker_and_steer_their_own(self):
        seen, _ = self.check_crowd(["--name", "Zürich\tnights"])
        self.assertEqual(seen["server_name"], "Zürich nights")

    def test_lag_jitter_and_loss_on_both_ends(self):
        worse = ["--net-lag", 60, "--net-jitter", 5, "--net-loss", 2]
        seen, _ = self.check_crowd(worse, worse)
        # More than either end adds alone. A busy machine can only lengthen it.
        self.assertGreater(seen["round_trip_ms"], 80)

    @unittest.skipUnless(os.environ["THRONG_WITH_TBB"] == "1", "built without oneTBB")
    def test_a_server_on_two_threads(self):
        self.check_crowd(["--threads", 2])

    def test_a_key_file_lets_bots_pin_the_server_across_a_restart(self):
        key_file = self.scratch() / "server.key"
        first = self.server("--key", key_file)
        first.stop()
        bots = self.bots(self.server("--key", key_file), "--server-key", first.key)
        bots.wait_for("1 of 1 bots joined")
        self.assertEqual(bots.stop()["connected"], 1)

    def test_a_key_file_that_every_user_can_read_gets_a_warning(self):
        key_file = self.scratch() / "server.key"
        private = self.server("--key", key_file)
        private.stop()
        self.assertNotIn("chmod", private.log())
        key_file.chmod(0o644)
        self.assertIn(f"every user can read the key file '{key_file}'", self.server("--key", key_file).log())

    def test_bots_raise_their_limit_on_open_files(self):
        _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        bots = self.bots(self.server("--mode", "walk"), "--count", 40, file_limits=(20, hard_limit))
        bots.wait_for("40 of 40 bots joined")
        self.assertEqual(bots.stop()["connected"], 40)

    def test_a_starved_server_says_that_it_sheds_load_and_then_that_it_recovers(self):
        server = self.server()
        server.wait_for("warning: the server is overloaded", meanwhile=server.stall)
        server.wait_for("warning: the server has recovered")
        self.assertGreater(server.stop()["background_slowdown_peak"], 1)


class Deathmatch(ProgramTest):
    def test_bots_frag_each_other_on_a_bad_link(self):
        server = self.server()
        bots = self.bots(server, "--count", 6, "--full", 1, "--net-lag", 75, "--net-loss", 5)
        self.let_play(server, bots)
        server.wait_for(r"info: kill: \w+ fragged \w+ with the ")
        self.let_play(server, bots)
        seen, served = bots.stop(), server.stop()

        self.assertEqual((seen["connected"], seen["dropped"], seen["actors_seen_min"]), (6, 0, 6))
        self.assertGreater(seen["rate_hz"]["foreground"], 0)
        self.assertNotIn(None, seen["rate_hz"].values())
        self.assertGreater(seen["shots_fired"], 0)
        self.assertGreater(seen["hits_confirmed"], 0)
        self.assertGreater(served["kills"], 0)

    def test_flags_override_the_example_config(self):
        server = self.server("--config", EXAMPLE_CONFIG, "--max-players", 3)
        self.assertIn("a deathmatch in 'Foundry', with 5 bots and up to 3 players", server.log())
        bots = self.bots(server)
        bots.wait_for("is measuring")
        self.assertEqual(bots.stop()["actors_seen_min"], 6)

    def test_players_get_the_level_that_lies_beside_the_config(self):
        folder = self.scratch()
        (folder / "pit.level").write_text("name Pit\nbox at 0 0 -1 size 20 20 1\nstart at 0 0 0\n")
        (folder / "pit.toml").write_text('level = "pit.level"\n')
        server = self.server("--config", folder / "pit.toml")
        self.assertIn("a deathmatch in 'Pit'", server.log())
        self.bots(server)
        server.wait_for("joined: Anvil")


class Coop(ProgramTest):
    def test_bots_and_allies_meet_a_wave_on_a_bad_link(self):
        server = self.server("--mode", "coop", "--npcs", 40, "--allies", 2, "--seed", 5)
        self.assertIn("a co-op game from seed 5, with 2 allies and up to 6 players", server.log())
        bots = self.bots(server, "--count", 6, "--net-lag", 200, "--net-loss", 5)
        for _ in range(4):
            self.let_play(server, bots)
        self.assertIn("full", self.refusal(server))
        seen, served = bots.stop(), server.stop()

        self.assertEqual((seen["connected"], seen["dropped"]), (6, 0))
        self.assertGreater(seen["rate_hz"]["foreground"], 0)
        self.assertGreater(seen["shots_fired"], 0)
        self.assertGreater(served["best_wave"], 0)
        self.assertGreater(served["minions_mean"], 0)

    def test_its_flags_are_refused_in_another_mode(self):
        server = self.start("throng-server", "--listen", "127.0.0.1:0", "--allies", 2)
        server.finish(status=1)
        self.assertIn("need --mode coop", server.log())


class Ending(ProgramTest):
    def test_a_server_ends_after_its_duration(self):
        served = self.server("--duration", 0.2).finish()
        self.assertEqual(served["players_peak"], 0)
        self.assertIsNone(served["inputs_arrived_share"])

    def test_bots_end_after_their_duration(self):
        self.assertEqual(self.bots(self.server(), "--duration", 6).finish()["connected"], 1)

    def test_bots_that_are_interrupted_give_up_their_places(self):
        server = self.server("--max-players", 2)
        for how in (signal.SIGINT, signal.SIGTERM):
            bots = self.bots(server, "--count", 2)
            bots.wait_for("2 of 2 bots joined")
            self.assertEqual(bots.stop(how)["dropped"], 0)
            server.wait_for(r"^ +\d+ +0 ", after=len(server.log()))
        self.assertEqual(server.stop()["players_dropped"], 0)

    def test_a_server_that_is_interrupted_tells_its_players(self):
        for how in (signal.SIGINT, signal.SIGTERM):
            server = self.server("--drain", 0)
            bots = self.bots(server, "--count", 3)
            bots.wait_for("3 of 3 bots joined")
            self.assertEqual(server.stop(how)["players_peak"], 3)
            self.assertEqual(bots.finish(status=1)["dropped"], 3)
            self.assertIn("3 bots were dropped: the server shut down: its operator stopped it", bots.log())

    def test_a_server_whose_time_is_up_tells_its_players(self):
        bots = self.bots(self.server("--duration", 6))
        self.assertEqual(bots.finish(status=1)["dropped"], 1)
        self.assertIn("the server shut down: its time is up", bots.log())


if __name__ == "__main__":
    unittest.main()
