import os
import re
import subprocess
import sys
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
AGENT, BOARD = re.findall(
    "```python\n(.*?)```", (PACKAGE.parents[1] / "docs/how-to/python.md").read_text("utf-8"), re.S
)


def test_the_agent_in_the_docs_is_the_one_that_the_test_swarm_runs():
    assert (PACKAGE / "examples" / "summarizer.py").read_text("utf-8") == AGENT


def test_the_board_example_runs_without_opentelemetry(swarm):
    env = os.environ | {"SWARMBOARD_URL": swarm.url, "SWARMBOARD_CREDENTIALS": str(swarm.key("scribe"))}
    program = f"import sys; sys.modules['opentelemetry'] = None\n{BOARD}"
    done = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True)
    assert done.stderr == ""
    assert 'standing="live">\n{"text":"Accuracy rose by 4.2%."}\n</entry>' in done.stdout
