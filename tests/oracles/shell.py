"""A scratch folder, and a shell in it that has been set up as the manual says."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]


class ShellCase(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.tools = Path(scratch.name) / "tools"
        self.folder = Path(scratch.name) / "project"
        self.folder.mkdir()

    def shell(self, command, status=0):
        """Gives all that the command prints."""
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(
            ["bash", "-ec", f'eval "$("$FABRICSCOPE" env --dir "$TOOLS")"; {command}'],
            cwd=self.folder,
            env={**os.environ, "PATH": path, "TOOLS": self.tools},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}")
        return done.stdout

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode())
