"""Has the command line render a task's report."""

import os
import re
import subprocess

from ._cli import ADVICE, find_cli
from ._errors import BoardError, quoted
from ._names import OPERATOR, require_name

_RENDER_S_MAX = 120


def render_report(identity: str, access: dict[str, str], task: str, format: str) -> str:
    """Blocks. `access` holds the variables that name the broker and the key."""
    require_name("task", task)
    if format not in ("markdown", "html"):
        raise BoardError("bad_argument", f'"format" is "markdown" or "html", and not {quoted(format)}.')
    if identity != OPERATOR:
        raise BoardError("bad_credentials", "A report needs the operator's key. Other callers use the gateway.")
    if not (cli := find_cli()):
        raise BoardError("bad_config", f"To render a report, {ADVICE}")
    command = [*cli, "report", f"--format={format}", "--", task]
    try:
        done = subprocess.run(command, env=os.environ | access, capture_output=True, timeout=_RENDER_S_MAX)
    except subprocess.TimeoutExpired:
        raise BoardError("timeout", f"The report was not rendered within {_RENDER_S_MAX} s.") from None
    except OSError as error:
        raise BoardError("bad_config", f"Cannot start the command line: {error}.") from error
    if done.returncode == 0:
        return done.stdout.decode()
    problem = done.stderr.decode(errors="replace").strip()
    coded = re.search(r"^swarmboard: (\w+): (.*)", problem, re.MULTILINE | re.DOTALL)
    raise BoardError(coded[1], coded[2]) if coded else BoardError("service_failed", problem)
