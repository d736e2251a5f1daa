"""Writes a command for the host to paste: for their shell, and as they started Tabletale."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path


def command_line(*arguments: str | Path) -> str:
    words = [*_program(), *map(str, arguments)]
    if os.name != "nt":
        return shlex.join(words)
    return for_windows(words, powershell="PROMPT" not in os.environ)  # Only cmd.exe sets that.


def for_windows(words: list[str], *, powershell: bool) -> str:
    """Double quotes mean the same in both of its shells, so they are used wherever they can be."""

    def quoted(word: str) -> str:
        if re.fullmatch(r"[\w:\\/.~-]+", word):
            return word
        if powershell and re.search("[$`]", word):
            return "'" + word.replace("'", "''") + "'"
        return f'"{word}"'

    line = " ".join(map(quoted, words))
    return f"& {line}" if powershell and line[0] in "\"'" else line


def _program() -> list[str]:
    started = sys.orig_argv
    script = Path(sys.prefix).with_name("run.py") if Path(sys.prefix).name == ".venv" else None
    if script and script.exists() and started[1:4] == ["-P", "-m", "tabletale"]:
        python = "python3" if os.name != "nt" else "py" if shutil.which("py") else "python"
        return [python, script.name if script.parent == Path.cwd() else str(script)]
    if Path(sys.argv[0]).name == "__main__.py" and "tabletale" in started:
        return [_shortest(started[0]), *started[1 : started.index("tabletale") + 1]]
    return [_shortest(sys.argv[0]) if Path(sys.argv[0]).stem == "tabletale" else "tabletale"]


def _shortest(program: str) -> str:
    """Its bare name, if the shell would find this very program by that."""
    name = Path(program).name.removesuffix(".exe")
    found = shutil.which(name)
    return name if found and Path(found).parent == Path(program).parent else program
