"""bachet with all three streams on a pseudo-terminal."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import termios
from pathlib import Path

from harness import BACHET, PATIENCE, InFolder

CTRL_C, CTRL_D = "\x03", "\x04"


class Terminal:
    def __init__(self, arguments, folder, columns, environment):
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 24, columns, 0, 0))

        def take_terminal():
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)

        environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "HOME": folder, "LC_ALL": "C"} | environment
        environment = {name: value for name, value in environment.items() if value is not None}
        self.process = subprocess.Popen(
            [os.path.abspath(BACHET), *arguments], stdin=slave, stdout=slave, stderr=slave, cwd=folder,
            env=environment, start_new_session=True, preexec_fn=take_terminal,
        )
        os.close(slave)
        self.unread = b""

    def more(self):
        if not select.select([self.master], [], [], PATIENCE)[0]:
            raise AssertionError(f"nothing more came after {self.unread!r}")
        try:
            chunk = os.read(self.master, 65536)
        except OSError:
            chunk = b""
        self.unread += chunk
        return bool(chunk)

    def expect(self, text):
        """Waits for the text, and gives all that came up to its end."""
        wanted = text.encode()
        while wanted not in self.unread:
            if not self.more():
                raise AssertionError(f"{text!r} never came; the end was {self.unread!r}")
        before, _, self.unread = self.unread.partition(wanted)
        return (before + wanted).decode().replace("\r", "")

    def press(self, keys):
        self.await_reading()
        os.write(self.master, keys.encode())

    def await_reading(self):
        """Control keys mean something else until the program waits for them."""
        while Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()[0] not in "SZ":
            select.select([], [], [], 0.01)

    def enter(self, line, prompt="bachet> "):
        self.press(line + "\n")
        self.expect("\n")
        return self.expect(prompt)

    def finish(self):
        while self.more():
            pass
        return self.process.wait(PATIENCE)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.master)


class TerminalCase(InFolder):
    def start(self, *arguments, columns=100, **environment):
        """A variable given as None is unset."""
        terminal = Terminal(arguments, str(self.folder), columns, environment)
        self.addCleanup(terminal.close)
        return terminal
