"""Turns the ```cpp blocks of Markdown pages into one test for each page. Usage: extract.py OUTPUT PAGE...

A block that starts like a declaration goes into the page's namespace. The others are statements, which run
in order as the page's test. A fault is reported at its line of the page.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

BLOCK = re.compile(r"^```cpp\n(.*?)^```$", re.MULTILINE | re.DOTALL)
INCLUDE = re.compile(r"^#include .*$", re.MULTILINE)
DECLARATION = re.compile(r"\s*(struct|enum|void) ")
PRELUDE = """#include <gtest/gtest.h>
#include <map>
#include <throng/throng.hpp>
"""
# The examples say `assert`, as a reader's own test might, and it must count in an optimised build too.
ASSERT = """#undef assert
#define assert(...) ASSERT_TRUE(static_cast<bool>(__VA_ARGS__)) << #__VA_ARGS__
"""


def blocks_of(page: Path) -> Iterator[tuple[int, str]]:
    text = page.read_text(encoding="utf-8")
    for match in BLOCK.finditer(text):
        yield text.count("\n", 0, match.start(1)) + 1, match[1]


def test_of(page: Path) -> str:
    declarations, statements = "", ""
    for line, block in blocks_of(page):
        code = INCLUDE.sub("", block)
        placed = f'#line {line} "{page}"\n{code}'
        if DECLARATION.match(code):
            declarations += placed
        else:
            statements += placed
    name = re.sub(r"\W", "_", page.stem.lower())
    return (f"namespace {name}_page {{\nusing namespace throng;\nusing namespace std::chrono_literals;\n"
            f"{declarations}TEST(Examples, {name}) {{\n{statements}}}\n}}\n")


def main(output: Path, pages: list[Path]) -> None:
    includes = {line for page in pages for _, block in blocks_of(page) for line in INCLUDE.findall(block)}
    parts = [PRELUDE, *sorted(includes), ASSERT, *map(test_of, pages)]
    output.write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
