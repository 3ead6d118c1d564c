"""`sheet`: the pictures, lists and rules that few entries of the catalogue call for."""

from sheet_test import SheetCase


def texts(element, tag=None, style=None):
    return [found.text for found in element.all(tag, style)]


class Parts(SheetCase):
    def pages(self, script):
        return self.sheet("-e", script).all("section")

    def test_what_is_owed_is_dotted_and_what_is_uncountable_is_written(self):
        key = self.pages("think x; halve; add 1/2; multiply by 14; subtract 50; subtract 8x; ask r; reveal x")[1]
        rows = key.all("tr")[1:]
        self.assertEqual([len(row.all("rect", "box")) for row in rows], [1, 1, 1, 7, 7, 1, 0])
        self.assertEqual([len(row.all(style="owed")) for row in rows], [0, 0, 0, 0, 1, 2, 0])
        self.assertEqual([texts(row, style="times") for row in rows[2:5]], [["1/2×"], [], ["−", "43×"]])
        self.assertIn("What is dotted is still to be taken away.", key.text)

    def test_thirds_of_a_box_are_written(self):
        rows = self.pages("think x; multiply by 8; subtract 3; divide by 3; ask r; reveal x")[1].all("tr")[1:]
        self.assertEqual([len(row.all("rect", "box")) for row in rows], [1, 8, 8, 1, 0])
        self.assertEqual([len(row.all("circle", "owed")) for row in rows], [0, 0, 3, 1, 0])
        self.assertEqual(texts(rows[3], style="times"), ["8/3×", "−"])

    def test_a_wide_row_gives_up_its_counters_first(self):
        key = self.pages("think x, y in 1..9; multiply by 10; add y; add 25; subtract x; add x; ask r; reveal x, y")[1]
        rows = key.all("tr")[1:]
        self.assertEqual([len(row.all("rect", "box")) for row in rows], [1, 10, 11, 11, 10, 11, 0])
        self.assertEqual(texts(rows[3], style="times"), ["25×"])

    def test_each_kind_of_box_has_its_own_label(self):
        for script, labels in [
            ("take 0; repeat 2 { choose dates[] in 1..9; double; add last(dates) }; ask r; reveal it", ["d₁", "d₂"]),
            ("think pounds, pence in 1..3; triple; add pence; ask r; reveal it", ["p₁", "p₂"]),
            ("think day, month in 1..3; triple; add month; ask r; reveal it", ["d", "m"]),
        ]:
            with self.subTest(script):
                (legend,) = self.pages(script)[1].all(style="legend")
                self.assertEqual(texts(legend, style="letter"), labels)

    def test_a_table_shows_no_script_text_for_a_block(self):
        pupil = self.pages("think x; if x > 4 { add 1; add 2; add 3; add 4 }; ask r; reveal x")[0]
        self.assertEqual(pupil.all("tr")[2].all("td")[0].text, "If the number you first thought of is more than 4 …")

    def test_a_packed_table_shortens_a_step_that_comes_round_again(self):
        steps = [row.all("td")[0].text for row in self.sheet("counters-16").all("section")[0].all("tr")[1:]]
        gathers = [step for step in steps if step.startswith("Gather")]
        self.assertIn("from the top", gathers[0])
        self.assertEqual(gathers[1:], ["Gather the piles …"] * 5)

    def test_a_very_long_table_is_printed_once(self):
        pairs = [[n, n * n * 7919 % 1009] for n in range(1, 161)]
        _, key, crib = self.pages(f"think x in 1..160; ask r; let y = lookup(x, {pairs}); reveal y as lookup(r, {pairs})")
        self.assertIn("Look up y in the table on the crib card.", key.text)
        self.assertEqual([sum(len(table.all("tr")) for table in page.all(style="lookup")) for page in (key, crib)], [0, 160])

    def test_blocks_become_lists_within_lists(self):
        pupil = self.pages("think x in 1..9; if x > 4 { add 1; if x > 6 { add 1; add 2; add 3; add 4 } }; ask r; reveal x")[0]
        self.assertEqual([len(steps.all("li")) for steps in pupil.all("ol")], [9, 6, 4])
        self.assertEqual(texts(pupil.all("ol")[2], "li"), ["Add 1.", "Add 2.", "Add 3.", "Add 4."])

    def test_a_loop_that_is_written_out_has_words_for_each_round(self):
        _, key, crib = self.pages("think x in 1..9; for i in [2, 3] { multiply by i; ask a[] }; reveal x + 1")
        steps = [row.all("td")[0].text for row in key.all("tr")[2:]]
        question = "What number do you have now?"
        self.assertEqual(steps, ["Multiply it by 2.", question, "Multiply it by 3.", question])
        self.assertEqual(texts(crib, style="tag"), ["x", "a", "a"])
        self.assertIn("The number you first thought of plus 1 is:", texts(crib, "p"))

    def test_a_run_of_questions_is_numbered(self):
        key = self.pages('think x in 1..9; for i in [2, 3] { ask a[] = x * i "And now?" }; reveal x')[1]
        self.assertEqual([row.all("td")[0].text for row in key.all("tr")[2:]], ["And now? (1)", "And now? (2)"])

    def test_a_prediction_may_read_an_open_choice(self):
        pupil, _, crib = self.pages("given n in 2..5; think x; add n; subtract x; reveal")
        self.assertEqual(texts(pupil, "li")[0], "I choose, and tell you, a whole number from 2 to 5. Call it n.")
        self.assertEqual(texts(crib, style="rule"), ["n"])
        self.assertRegex(crib.text, r"For example, with n = (\d) you announce \1\.")

    def test_a_rule_that_leans_on_the_script_gives_way_to_the_derived_one(self):
        for script in [
            "define back(n) = n - 3; think x; add 3; ask r; reveal x as back(r)",
            "think x; add 3; ask r; let y = r - 3; reveal x as y",
        ]:
            with self.subTest(script):
                self.assertEqual(texts(self.pages(script)[2], style="rule"), ["x = r − 3"])
