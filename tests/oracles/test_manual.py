"""The manual's examples. A block whose first line names a file is written, and a console's is run."""

import doctest
import re

from shell import ROOT, ShellCase

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?://|#|\(\*) (\w+\.\w+|Makefile)(?: \*\))?\n")


class Manual(ShellCase):
    def follow(self, page):
        commands = 0
        for language, text in BLOCK.findall((ROOT / "docs" / page).read_text("utf-8")):
            if name := FILE_NAME.match(text):
                self.write(name[1], text)
            elif language == "console":
                for exchange in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                    command, shown = exchange.split("\n", 1)
                    printed = self.shell(command)
                    agrees = doctest.OutputChecker().check_output(
                        shown, printed, doctest.ELLIPSIS
                    )
                    self.assertTrue(
                        agrees, f"{page} shows\n{shown}but it printed\n{printed}"
                    )
                    commands += 1
        self.assertGreater(commands, 0)

    def test_tungsten(self):
        self.follow("tungsten.md")

    def test_paint(self):
        self.follow("paint.md")

    def test_the_machine(self):
        self.follow("machine.md")

    def test_the_command_line(self):
        self.follow("command-line.md")

    def test_komorebi(self):
        self.follow("komorebi.md")

    def test_the_tools(self):
        self.follow("tools.md")
