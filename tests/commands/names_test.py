"""One thing has one name: no two types of the engine share one, so that a search finds the right one."""

import re
import unittest
from collections import defaultdict

from harness import ROOT

# After a closing brace; on one line; of an array; of a function.
TYPEDEF = re.compile(r"^\} (\w+);|^typedef [^\n(]*[ *](\w+);|^typedef ARRAY\(.*\) (\w+);|^typedef [\w *]+?(\w+)\((?!.*\) \w+;)", re.M)


class Names(unittest.TestCase):
    def test_each_type_name_is_defined_in_one_file(self):
        places = defaultdict(set)
        for folder in ("interp", "grammar"):
            for path in (ROOT / folder).rglob("*.[chy]"):
                for groups in TYPEDEF.findall(path.read_text()):
                    places["".join(groups)].add(str(path.relative_to(ROOT)))
        self.assertLessEqual({"Arena", "Strings", "Proof", "Strategy", "Work"}, set(places))
        self.assertEqual({name: files for name, files in places.items() if len(files) > 1}, {})


if __name__ == "__main__":
    unittest.main()
