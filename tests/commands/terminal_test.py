"""Colour, progress, Ctrl-C and control characters."""

import signal
import unittest

from harness import LINEAR, call, call_json
from terminal import TerminalCase

HUGE_CROWD = "think x in 1..10^15; take (digit_sum(x^3 mod 10^17) != 153); reveal it as 1"


class Colour(TerminalCase):
    CALLS = (["-e", LINEAR], ["-e", "dubble"], ["--help"], ["check", "-e", LINEAR], ["run", "-e", LINEAR], ["--jsn"])

    def shown(self, *words, **environment):
        terminal = self.start(*words, **{"NO_COLOR": None} | environment)
        terminal.finish()
        return terminal.unread.decode()

    def test_on_a_terminal(self):
        for words in self.CALLS:
            self.assertIn("\033[0m", self.shown(*words), words)

    def test_never_with_no_color(self):
        for words in self.CALLS:
            self.assertNotIn("\033[0m", self.shown(*words, NO_COLOR="1"), words)

    def test_never_on_a_dumb_terminal(self):
        self.assertNotIn("\033", self.shown("-e", LINEAR, TERM="dumb"))

    def test_never_in_a_pipe(self):
        for words in self.CALLS:
            done = call(*words)
            self.assertNotIn("\033", done.stdout + done.stderr, words)

    def test_never_in_json(self):
        self.assertNotIn("\033[0m", self.shown("--json", "-e", LINEAR))


class ControlCharacters(unittest.TestCase):
    NASTY = "\033[2J\a\x9b\u202e"
    SCRIPTS = (
        f'title "{NASTY}"; source "{NASTY}"; flawed "{NASTY}"; choose x in ["{NASTY}", "b"]; ask r = x; reveal x',
        f'choose x in ["{NASTY}", "b"]; ask r = 1 "{NASTY}"; reveal x',
        f"think x; {NASTY}",
    )

    def test_none_is_printed_raw(self):
        calls = [[command, "-e", script] for command in ("derive", "run", "check") for script in self.SCRIPTS]
        calls += [[self.NASTY], [f"--{self.NASTY}"], ["check", self.NASTY], ["run", "-e", LINEAR, f"x={self.NASTY}"]]
        for words in calls + [words + ["--json"] for words in calls]:
            done = call(*words)
            self.assertTrue(done.stdout + done.stderr, words)
            self.assertFalse(set("\033\a\x9b\u202e") & set(done.stdout + done.stderr), words)

    def test_a_name_that_is_not_utf8_still_gives_json(self):
        self.assertIn("caf\ufffd.trick", call_json(b"caf\xe9.trick")["diagnostics"][0]["message"])


class LongWork(TerminalCase):
    def interrupt(self, *words):
        terminal = self.start(*words)
        progress = terminal.expect(" s: ")
        self.assertRegex(progress, r"\d+ s: ")
        terminal.process.send_signal(signal.SIGINT)
        self.assertEqual(terminal.finish(), -signal.SIGINT)
        text = progress + terminal.unread.decode()
        self.assertIn("bachet: interrupted", text)
        self.assertNotRegex(text, "Works|Undecided|UNDECIDED|Fails|scripts:")

    def test_derive_shows_progress_and_stops_at_ctrl_c(self):
        self.interrupt("--timeout", "1000", "-e", HUGE_CROWD)

    def test_simulate_shows_progress_and_stops_at_ctrl_c(self):
        self.interrupt("simulate", "-n", "1000000000000", "-e", LINEAR)

    def test_check_shows_progress_and_stops_at_ctrl_c(self):
        self.interrupt("check", "--jobs", "2", "--timeout", "1000", "-e", HUGE_CROWD, "cards-21")

    def test_no_progress_in_a_pipe(self):
        done = call("--timeout", "1.5", "-e", HUGE_CROWD)
        self.assertEqual((done.returncode, done.stderr), (3, ""))
