"""Scripts that stand as deep as the limits allow, in ways that multiply. No command overruns a small stack."""

from string import ascii_lowercase

from harness import InFolder, call_limited
from monsters_test import COMMANDS

STACK_KB = 512
ONES = " + 1" * 990
FUNCTIONS = f"define f0(n) = n{ONES}\n" + "".join(f"define f{i}(n) = f{i - 1}(n){ONES}\n" for i in range(1, 100))
WORDS = ["s" + a + b + c for a in "qz" for b in ascii_lowercase for c in ascii_lowercase]
NAMES = "".join(f"let n{i} = n{i - 1}{ONES}\n" for i in range(1, 100))


def steps(count, innermost, wrapping="{}"):
    """Each step takes the one before. The last is called WORDS[count]."""
    bodies = [innermost] + [wrapping.format(word) for word in WORDS[:count]]
    return "".join(f"to {word} {{ {body} }}\n" for word, body in zip(WORDS, bodies))


SCRIPTS = {
    "functions_never_called": FUNCTIONS + "think x in 1..9; ask r = if x > 9 then f99(x) else x^2; reveal x",
    "functions_in_a_step": FUNCTIONS + "think x in 1..9; take f99(x); ask r; reveal x",
    "functions_in_the_rule": FUNCTIONS + "think x in 1..9; ask r; reveal x as if r > 9 then f99(r) else r",
    "names_in_the_rule": f"think x in 1..9; ask n0\n{NAMES}reveal x as n99 - 99 * 990",
    "steps_in_loops": steps(490, "add 1", "repeat 1 {{ {} }}") + f"think x; {WORDS[490]}; ask r; reveal x",
    "steps_in_branches": steps(490, "add 1", "if it > 0 {{ {} }}") + f"think x; {WORDS[490]}; ask r; reveal x",
    "sum_in_steps_in_a_chain": steps(990, f"take it{ONES}")
    + "think x; ask r\n"
    + "".join(f"if it = {-i} {{ add 1 }} else " for i in range(990))
    + f"{{ {WORDS[990]} }}\nreveal x",
}


class SmallStack(InFolder):
    def assert_survived(self, text):
        script = self.write("deep.trick", text)
        done = call_limited(f"-s {STACK_KB}", "check", script, cwd=self.folder)
        self.assertRegex(done.stdout + done.stderr, "^ok|nested too deeply")
        for command in COMMANDS:
            with self.subTest(command[0]):
                done = call_limited(f"-s {STACK_KB}", *command, script, "--timeout", "0.5", cwd=self.folder)
                self.assertIn(done.returncode, (0, 1, 2, 3), done.stderr)
                self.assertNotIn("internal", done.stderr)


for name, text in SCRIPTS.items():
    setattr(SmallStack, f"test_{name}", lambda self, text=text: self.assert_survived(text))
