"""What every kind of test shares: where the binaries are, how to start one, and how results add up."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HANG_SECONDS = 900
SANITIZER_STATUS = 99  # their default, 1, would pass for a trick that fails


@dataclass
class Result:
    passed: int = 0
    failed: int = 0
    skipped: int = 0
    report: str = ""

    def add(self, other: "Result") -> None:
        self.passed += other.passed
        self.failed += other.failed
        self.skipped += other.skipped
        self.report += other.report


@dataclass
class Outcome:
    status: int
    output: str
    errors: str


def decode(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def encode(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


@dataclass
class Setting:
    build: Path
    release: Path
    update: bool

    def environment(self) -> dict[str, str]:
        return os.environ | {
            "BACHET": str(self.build / "bachet"),
            "BACHET_RELEASE": str(self.release / "bachet"),
            "BACHET_UPDATE": "1" if self.update else "",
            "PATH": f"{self.build}{os.pathsep}{os.environ['PATH']}",
            "ASAN_OPTIONS": f"exitcode={SANITIZER_STATUS}",
            "LSAN_OPTIONS": f"suppressions='{ROOT}/tests/leaks.supp':print_suppressions=0",
            "UBSAN_OPTIONS": f"exitcode={SANITIZER_STATUS}:print_stacktrace=1",
            "CMOCKA_MESSAGE_OUTPUT": "tap",
            "PYTHONDONTWRITEBYTECODE": "1",
        }

    def call(self, command: list[str], folder: Path, given: str = "") -> Outcome:
        try:
            done = subprocess.run(
                command, cwd=folder, env=self.environment(), input=encode(given), capture_output=True, timeout=HANG_SECONDS
            )
        except (OSError, subprocess.TimeoutExpired) as problem:
            return Outcome(-1, "", f"{problem}\n")
        return Outcome(done.returncode, decode(done.stdout), decode(done.stderr))
