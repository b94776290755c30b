import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECKER = Path(__file__).parents[2] / "scripts/lib/includes.py"
HEADERS = ["include/throng/throng.hpp", "include/throng/base/result.hpp", "include/throng/world/world.hpp",
           "src/wire/bits.hpp", "src/link/acks.hpp", "programs/report.hpp", "src/gameplay/solid.hpp",
           "include/throng/gameplay/collision.hpp"]

ALLOWED = [
    ("src/link/link.cpp", '"wire/bits.hpp"'),
    ("src/link/link.cpp", '"acks.hpp"'),
    ("src/link/link.cpp", "<sodium.h>"),
    ("include/throng/world/actor.hpp", "<throng/base/result.hpp>"),
    ("include/throng/world/actor.hpp", "<string_view>"),
    ("include/throng/base/other.hpp", "<tl/expected.hpp>"),
    ("include/throng/glm.hpp", "<glm/vec3.hpp>"),
    ("include/throng/glm.hpp", "<throng/world/world.hpp>"),
    ("include/throng/gameplay/movement.hpp", "<glm/vec3.hpp>"),
    ("include/throng/bullet.hpp", "<throng/gameplay/collision.hpp>"),
    ("src/gameplay/movement.cpp", "<throng/throng.hpp>"),
    ("src/gameplay/movement.cpp", '"solid.hpp"'),
    ("bench/main.cpp", "<throng/throng.hpp>"),
    ("bench/main.cpp", '"programs/report.hpp"'),
]

REFUSED = [
    ("src/wire/bits.cpp", '"link/acks.hpp"', "wire is below link"),
    ("src/wire/bits.cpp", '"../link/acks.hpp"', "wire is below link"),
    ("src/link/link.cpp", "<throng/world/world.hpp>", "link is below world"),
    ("src/session/server.cpp", "<throng/throng.hpp>", "session is below the top headers"),
    ("src/session/server.cpp", '"programs/report.hpp"', "nothing that is built on it"),
    ("src/attic/old.cpp", "<vector>", "'attic' is not a floor"),
    ("include/throng/base/other.hpp", "<throng/world/world.hpp>", "base is below world"),
    ("include/throng/world/actor.hpp", '"wire/bits.hpp"', "no private one"),
    ("include/throng/world/actor.hpp", "<glm/vec3.hpp>", "no third-party"),
    ("include/throng/glm.hpp", "<fmt/core.h>", "no third-party"),
    ("include/throng/bullet.hpp", "<btBulletCollisionCommon.h>", "no third-party"),
    ("src/session/server.cpp", "<throng/gameplay/collision.hpp>", "session is below gameplay"),
    ("src/gameplay/movement.cpp", '"wire/bits.hpp"', "only public headers"),
    ("arena/server/main.cpp", '"wire/bits.hpp"', "only public headers"),
    ("bench/main.cpp", '"src/wire/bits.hpp"', "only public headers"),
]


def check(source: str, include: str) -> "subprocess.CompletedProcess[str]":
    with tempfile.TemporaryDirectory() as root:
        for name in [*HEADERS, source]:
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(f"#include {include}\n" if name == source else "")
        return subprocess.run([sys.executable, CHECKER, root], capture_output=True, text=True)


class IncludeCheck(unittest.TestCase):
    def test_passes_includes_that_point_down(self) -> None:
        for source, include in ALLOWED:
            with self.subTest(source=source, include=include):
                self.assertEqual(check(source, include).returncode, 0)

    def test_fails_and_names_the_file_and_the_rule(self) -> None:
        for source, include, rule in REFUSED:
            with self.subTest(source=source, include=include):
                result = check(source, include)
                self.assertEqual(result.returncode, 1)
                self.assertIn(source, result.stdout)
                self.assertIn(rule, result.stdout)
