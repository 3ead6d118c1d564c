"""perform and practice, through a pseudo-terminal."""

import itertools
import json
import re
import signal

from harness import InFolder
from terminal import CTRL_C, CTRL_D, TerminalCase

LINEAR = "think x in 1..99; triple; add 1; triple; add x; ask r; reveal x"


class Perform(TerminalCase):
    def test_waits_after_each_step_and_asks_again(self):
        terminal = self.start("perform", "-e", LINEAR)
        for step in ["Think of a whole number from 1 to 99.", "Multiply it by 3.", "Add 1.", "Multiply it by 3."]:
            self.assertTrue(terminal.expect("(press Enter) ").endswith(f"{step}\n(press Enter) "))
            terminal.press("\n")
        terminal.expect("What number do you have now?\r\n> ")
        terminal.press("lots\n")
        self.assertIn("I did not catch that", terminal.expect("\n> "))
        terminal.press("sixty-three\n")
        terminal.expect("The number you first thought of is 6.")
        self.assertEqual(terminal.finish(), 0)

    def test_a_prediction_waits_for_the_last_step(self):
        terminal = self.start("perform", "-e", "think x; add 5; subtract x; reveal")
        for _ in range(3):
            self.assertNotIn("ended on", terminal.expect("(press Enter) "))
            terminal.press("\n")
        terminal.expect("The number you ended on is 5.")
        self.assertEqual(terminal.finish(), 0)

    def test_lines_break_between_words(self):
        patter = " ".join(["abracadabra"] * 8)
        terminal = self.start("perform", "-e", f'say "{patter}"; think x; ask r; reveal', columns=40)
        lines = terminal.expect("Think").splitlines()[:-1]
        self.assertEqual([len(line.split()) for line in lines], [3, 3, 2])

    def test_can_be_stopped_at_a_question_or_a_pause(self):
        ways = [(CTRL_D, "stopped before", 2), ("q\n", "stopped before", 2), (CTRL_C, "interrupted", -signal.SIGINT)]
        places = [("think x; ask r; reveal", "> "), (LINEAR, "(press Enter) ")]
        for (key, words, status), (script, prompt) in itertools.product(ways, places):
            terminal = self.start("perform", "-e", script)
            terminal.expect(prompt)
            terminal.press(key)
            terminal.expect(words)
            self.assertEqual(terminal.finish(), status)


class Practice(TerminalCase):
    def test_keeps_score_and_shows_the_working_after_a_miss(self):
        terminal = self.start("practice", "-e", LINEAR, "--rounds", "3")
        for error in [0, 1]:
            told = int(re.search(r"r = (\d+)", terminal.expect("\nx = ").rpartition("Round")[2])[1])
            terminal.press(f"{(told - 3) // 10 + error}\n")
            terminal.expect(f"No: x is {(told - 3) // 10}." if error else "Right, in ")
        self.assertIn("10x + 3", terminal.expect("x = (r - 3)/10"))
        terminal.expect("\nx = ")
        terminal.press("q\n")
        terminal.expect("Score: 1 of 2 right, at ")
        self.assertEqual(terminal.finish(), 0)


class Rounds(InFolder):
    def practise(self, script, replies, *words):
        done = self.call("practice", "-e", script, "--seed", "1", "--timeout", "120", *words, script=replies)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done

    def test_the_best_time_is_given_after_two_right_rounds(self):
        talk = self.practise("think x; add 3; subtract x; reveal", "3\nthree\n3\n?\n", "--rounds", "4").stdout
        self.assertEqual(talk.count("I tell you nothing."), 4)
        self.assertIn("No: it is 3.", talk)
        self.assertRegex(talk, r"Score: 3 of 4 right, at [\d.]+ seconds a round; your best was [\d.]+\.\n$")

    def test_every_target_must_be_right(self):
        script = "think x in 5..5; choose y in 2..2; ask r = [x, y]; reveal x, [y, x], x is odd"
        done = self.practise(script, "5\r\n2 5\r\nodd\r\n5\r\n5 2\r\nyes\r\n", "--rounds", "2", "--json")
        score = json.loads(done.stdout)
        self.assertEqual((score["rounds"], score["right"]), (2, 1))
        self.assertIn("r = [5, 2]", done.stderr)
        self.assertIn("No: x is 5, [y, x] is [2, 5] and ", done.stderr)
