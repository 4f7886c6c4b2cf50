"""Finds the command line, which does what this client has no code of its own for."""

import os
import shutil

ADVICE = 'put the "swarmboard" command on PATH, or name its cli.js in SWARMBOARD_CLI.'


def find_cli() -> list[str] | None:
    script, installed = os.environ.get("SWARMBOARD_CLI"), shutil.which("swarmboard")
    return ["node", script] if script else [installed] if installed else None
