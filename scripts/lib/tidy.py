"""Runs clang-tidy, from the project's root, on the translation units that hold the given files.

A pass is remembered outside the checkout, under a hash of the tool, its settings, the compile command and
every file that the preprocessor reads. So any checkout lints only what has changed.
"""

import argparse
import functools
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path.cwd()
PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "throng" / "tidy"

# A unity file includes sources on purpose. The analyzer spends minutes on the branches of test macros, and
# at its usual depth most of an hour inside the standard library.
TEST_OPTIONS = ["--checks=-clang-analyzer-*,-bugprone-suspicious-include"]
ANALYZER_DEPTH = ["-Xclang", "-analyzer-config", "-Xclang", "max-nodes=10000"]
SOURCE_OPTIONS = ["--checks=-bugprone-suspicious-include", *(f"--extra-arg={arg}" for arg in ANALYZER_DEPTH)]


@dataclass(frozen=True)
class Unit:
    source: Path
    folder: Path
    command: str

    @property
    def is_unity(self) -> bool:
        return self.source.parent.name == "Unity"

    @property
    def options(self) -> list[str]:
        return TEST_OPTIONS if "tests" in self.source.relative_to(ROOT).parts else SOURCE_OPTIONS


def load_units(build: Path) -> list[Unit]:
    entries = json.loads((build / "compile_commands.json").read_text())
    units = [Unit(Path(entry["file"]), Path(entry["directory"]), entry["command"]) for entry in entries]
    return [unit for unit in units if unit.is_unity or not unit.source.is_relative_to(build)]


@functools.cache
def inputs_of(unit: Unit) -> frozenset[Path]:
    arguments = shlex.split(unit.command)
    output_at = arguments.index("-o")
    del arguments[output_at:output_at + 2]
    arguments.remove("-c")
    rule = subprocess.run([*arguments, "-M"], cwd=unit.folder, stdout=subprocess.PIPE, text=True, check=True)
    names = rule.stdout.replace("\\\n", " ").replace("\\ ", "\0").split()[1:]
    return frozenset(real_path(unit.folder, name.replace("\0", " ")) for name in names)


@functools.cache
def real_path(folder: Path, name: str) -> Path:
    return (folder / name).resolve()


def portable_hash(content: bytes) -> str:
    return hashlib.sha256(content.replace(os.fsencode(ROOT), b"")).hexdigest()


@functools.cache
def hash_of_file(path: Path) -> str:
    return portable_hash(os.fsencode(path) + path.read_bytes())


@functools.cache
def hash_of_tool() -> str:
    version = subprocess.check_output(["clang-tidy", "--version"]).split(b"Host CPU")[0]
    return portable_hash(version + (ROOT / ".clang-tidy").read_bytes())


def record_of_pass(unit: Unit) -> Path:
    parts = [hash_of_tool(), unit.command, *unit.options, *sorted(map(hash_of_file, inputs_of(unit)))]
    return PASSES / portable_hash("\n".join(parts).encode())


def lint(unit: Unit, build: Path) -> bool:
    record = record_of_pass(unit)
    if record.exists():
        return True
    command = ["clang-tidy", "--quiet", "--config-file=.clang-tidy", f"-p={build}", *unit.options]
    result = subprocess.run([*command, unit.source], capture_output=True, text=True, errors="replace")
    passed = result.returncode == 0
    findings = "" if passed else result.stdout or result.stderr
    verdict = "passed" if passed else "FAILED"
    print(f"{verdict} {unit.source.relative_to(ROOT)}\n{findings}", end="", flush=True)
    if passed:
        record.touch()
    return passed


def units_holding(files: set[Path], units: list[Unit], pool: ThreadPoolExecutor) -> list[Unit]:
    if files <= {unit.source for unit in units}:
        return [unit for unit in units if unit.source in files]
    return [unit for unit, inputs in zip(units, pool.map(inputs_of, units)) if inputs & files]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="the folder with compile_commands.json")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    files = {file.resolve() for file in arguments.files}

    PASSES.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        # Unity files take longest, so they start first.
        units = sorted(units_holding(files, load_units(build), pool), key=lambda unit: not unit.is_unity)
        passes = list(pool.map(lambda unit: lint(unit, build), units))
    unseen = files.difference(*map(inputs_of, units))
    for file in sorted(unseen):
        print(f"{file.relative_to(ROOT)}: no target compiles or includes this file, so it cannot be linted")
    print(f"clang-tidy passes {sum(passes)} of {len(passes)} translation units")
    return 0 if all(passes) and not unseen else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.cmd[0]} failed, so nothing more was linted")
