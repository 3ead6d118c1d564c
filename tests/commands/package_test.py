"""What `cmake --install` and `cpack` deliver, used away from the checkout."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import RELEASE, call, commands

BUILD = Path(RELEASE).parent


def output_of(*words, **options):
    return subprocess.run(words, check=True, capture_output=True, text=True, **options).stdout


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.prefix = Path(scratch.name)
        output_of("cmake", "--install", BUILD, "--prefix", cls.prefix)
        cls.environment = os.environ | {"PATH": f"{cls.prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"}
        (cls.prefix / "mine.trick").touch()

    def shell(self, *words):
        return output_of(*words, cwd=self.prefix, env=self.environment).split()

    def test_it_derives_a_catalogue_trick(self):
        self.assertIn("Works for", output_of(self.prefix / "bin/bachet", "cards-21", cwd=self.prefix))

    def test_the_man_page_is_sound_and_names_every_command_and_option(self):
        done = subprocess.run(
            ["man", "--warnings", "-l", self.prefix / "share/man/man1/bachet.1"],
            capture_output=True,
            text=True,
            env=os.environ | {"LC_ALL": "C"},
        )
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        for command in commands():
            self.assertRegex(done.stdout, rf"\n +{command}\b")
            for option in re.findall(r"--[a-z0-9-]+", call(command, "--help").stdout):
                self.assertIn(option, done.stdout)

    def test_editors_files_are_installed(self):
        for name in ("vim/vimfiles/syntax/bachet.vim", "vim/vimfiles/ftdetect/bachet.vim", "bachet/bachet.tmLanguage.json"):
            self.assertIn("trick", (self.prefix / "share" / name).read_text())

    def complete_in_bash(self, *words):
        script = """. share/bash-completion/completions/bachet
            COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
            _bachet bachet "${@: -1}" "${@: -2:1}"
            echo "${COMPREPLY[@]}" """
        return self.shell("bash", "-c", script, "bash", "bachet", *words)

    def test_bash_completion(self):
        self.assertIn("simulate", self.complete_in_bash("sim"))
        self.assertEqual(self.complete_in_bash("run", "--se"), ["--seed"])
        self.assertEqual(self.complete_in_bash("--j"), ["--jobs", "--json"])
        self.assertIn("cards-21", self.complete_in_bash("perform", "cards-2"))
        self.assertIn("mine.trick", self.complete_in_bash("run", "--json", "min"))
        self.assertEqual(self.complete_in_bash("run", "--seed", ""), [])

    def complete_in_zsh(self, *words):
        """zsh's own functions work only inside its editor, so these show what they would be given."""
        script = """_describe() { print -l -- ${${(P)2}%%:*} }
            _alternative() { print -l -- $entries }
            complete() { . share/zsh/site-functions/_bachet }
            words=("$@") CURRENT=$#
            complete"""
        return self.shell("zsh", "-f", "-c", script, "zsh", "bachet", *words)

    def test_zsh_completion(self):
        self.assertLessEqual({*commands(), "cards-21"}, set(self.complete_in_zsh("")))
        self.assertIn("--seed", self.complete_in_zsh("run", "--"))
        self.assertNotIn("--seed", self.complete_in_zsh("check", "--"))


@unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "needs Debian's tools")
class Package(unittest.TestCase):
    def test_it_names_its_libraries_and_derives_a_catalogue_trick(self):
        with tempfile.TemporaryDirectory() as folder:
            output_of("cpack", "-G", "DEB", "-B", folder, cwd=BUILD)
            (package,) = Path(folder).glob("bachet_*.deb")
            depends = output_of("dpkg-deb", "--field", package, "Depends")
            for library in ("libc6", "libedit", "libgmp", "libisl", "libjansson", "libutf8proc"):
                self.assertIn(library, depends)
            output_of("dpkg-deb", "--extract", package, folder)
            self.assertIn("Works for", output_of(Path(folder) / "usr/bin/bachet", "cards-21", cwd=folder))
            for name in ("man/man1/bachet.1", "zsh/vendor-completions/_bachet", "bash-completion/completions/bachet"):
                self.assertTrue((Path(folder) / "usr/share" / name).exists(), name)
