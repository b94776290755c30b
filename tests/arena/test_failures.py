"""What cannot work ends in one clear line and a non-zero exit."""

import socket
import unittest

from processes import ProgramTest

# A label this long does not fit in a DNS query, so none is sent.
UNKNOWN_HOST = "x" * 70 + ".invalid:7777"


class Failures(ProgramTest):
    def check_fails(self, program, cause, status=1):
        self.assertIsNone(program.finish(status))
        self.assertRegex(program.log(), rf"\A{program.name}: .*{cause}.*\n\Z")

    def test_a_taken_port(self):
        second = self.start("throng-server", "--listen", self.server().address)
        self.check_fails(second, "the port is already in use")

    def test_an_unknown_host(self):
        self.check_fails(self.start("throng-bots", "--connect", UNKNOWN_HOST), "unknown host")
        self.check_fails(self.start("throng-server", "--listen", UNKNOWN_HOST), "unknown host")

    def test_a_wrong_pinned_key(self):
        server, other = self.server(), self.server()
        self.check_fails(self.bots(server, "--count", 5, "--server-key", other.key), "not the pinned key")
        self.assertEqual(server.stop()["players_peak"], 0)

    def test_a_full_server(self):
        server = self.server("--max-players", 1)
        first = self.bots(server)
        first.wait_for("1 of 1 bots joined")
        self.check_fails(self.bots(server, "--count", 5), "the server is full")
        server.wait_for("refused .*the server is full")
        self.assertEqual(first.stop()["dropped"], 0)

    def test_a_server_with_room_for_only_some(self):
        server = self.server("--max-players", 2)
        bots = self.bots(server, "--count", 3)
        bots.wait_for("is measuring")
        bots.process.terminate()
        seen = bots.finish(status=1)
        self.assertEqual((seen["connected"], seen["refused"], seen["actors_seen_min"]), (2, 1, 2))
        self.assertIn("throng-bots: 1 of 3 bots could not join: the server is full", bots.log())

    def test_a_port_where_nothing_answers(self):
        silent = self.enterContext(socket.socket(type=socket.SOCK_DGRAM))
        silent.bind(("127.0.0.1", 0))
        bots = self.start("throng-bots", "--connect", f"127.0.0.1:{silent.getsockname()[1]}")
        self.check_fails(bots, "no server answered")

    def test_a_damaged_key_file_is_left_as_it_is(self):
        key_file = self.scratch() / "server.key"
        key_file.write_text("shopping list\n")
        server = self.start("throng-server", "--listen", "127.0.0.1:0", "--key", key_file)
        self.check_fails(server, "server.key.*line 1")
        self.assertEqual(key_file.read_text(), "shopping list\n")

    def test_an_empty_key_does_not_pass_for_none(self):
        self.check_fails(self.bots(self.server(), "--server-key", ""), "not a public key")
        self.check_fails(self.start("throng-server", "--listen", "127.0.0.1:0", "--key", ""), "key file")

    def test_more_bots_than_the_system_allows_files(self):
        self.check_fails(self.bots(self.server(), "--count", 100, file_limits=(64, 64)), "ulimit -Hn")

    def check_server_fails(self, cause, *flags, status=1):
        self.check_fails(self.start("throng-server", "--listen", "127.0.0.1:0", *flags), cause, status)

    def test_a_wrong_level_or_config(self):
        folder = self.scratch()
        (folder / "a.level").write_text("name A\nbxo at 0 0 0\n")
        (folder / "a.toml").write_text("\nnpc = 3\n")
        (folder / "long").write_text("#" * 300_000)
        self.check_server_fails('a.level:2: .*did you mean "box"', "--level", folder / "a.level")
        self.check_server_fails('a.toml:2: .*did you mean "npcs"', "--config", folder / "a.toml")
        for flag in ("--level", "--config"):
            self.check_server_fails("missing': No such file", flag, folder / "missing")
            self.check_server_fails("Is a directory", flag, folder)
            self.check_server_fails("it is longer than", flag, folder / "long")

    def test_a_mode_that_cannot_be_played(self):
        self.check_server_fails("at most 64", "--mode", "deathmatch", "--npcs", 65)
        self.check_server_fails("--mode", "--mode", "chess", status=2)

    def test_flags_out_of_range(self):
        server = self.server()
        self.check_fails(self.bots(server, "--count", 2, "--full", 3), "--full cannot be more than --count")
        self.check_fails(self.bots(server, "--net-loss", 101), "--net-loss", status=2)
        self.check_fails(self.start("throng-server", "--listen", "127.0.0.1:0", "--name", "n" * 65), "--name")


if __name__ == "__main__":
    unittest.main()
