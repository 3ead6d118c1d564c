"""Includes point one way, in the order of docs/architecture.md, and only the command line ends the program."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = re.findall(r"^\| `(interp/\w+|grammar)` \|", (ROOT / "docs/architecture.md").read_text(), re.M)
NAMES = [layer.split("/")[-1] for layer in LAYERS]


def sources(layer):
    return [path for path in (ROOT / layer).rglob("*") if path.suffix in (".c", ".h", ".y", ".re")]


class Layers(unittest.TestCase):
    def test_every_folder_is_a_layer(self):
        folders = {f"interp/{path.name}" for path in (ROOT / "interp").iterdir() if path.is_dir()}
        self.assertEqual(folders | {"grammar"}, set(LAYERS))

    def test_includes_point_one_way(self):
        for place, layer in enumerate(LAYERS):
            allowed = set(NAMES[: place + 1]) - ({"solver", "decide", "export"} if layer == "interp/rules" else set())
            for path in sources(layer):
                used = set(re.findall(r'^#include "(\w+)/', path.read_text(), re.M))
                self.assertLessEqual(used, allowed, path)

    def test_the_folders_of_the_stage_point_one_way(self):
        stage = ROOT / "interp/stage"
        table = (stage / "README.md").read_text().split("##")[0]
        folders = re.findall(r"^\| `(\w+)` \|", table, re.M)
        self.assertEqual(set(folders), {path.name for path in stage.iterdir() if path.is_dir()})
        for place, folder in enumerate(folders):
            for path in sources(f"interp/stage/{folder}"):
                used = set(re.findall(r'^#include "stage/(\w+)/', path.read_text(), re.M))
                self.assertLessEqual(used, set(folders[: place + 1]), path)

    def test_only_the_command_line_exits_or_picks_a_stream(self):
        forbidden = re.compile(r"\b(exit|_exit|abort|printf|puts|perror)\(|[(, ](stdout|stderr|stdin)[,)]")
        for layer in LAYERS[:-1]:
            for path in sources(layer):
                self.assertIsNone(forbidden.search(path.read_text()), path)


if __name__ == "__main__":
    unittest.main()
