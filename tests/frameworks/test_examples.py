import runpy
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples/frameworks"


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("openai_agents_tools.py", "db.port = 6432\n"),
        ("pydantic_ai_tools.py", "db.port = 6432\n"),
        ("langgraph_store.py", "London\nTurin\n"),
    ],
)
def test_example(name, output, capsys):
    # In this process, because importing a framework takes seconds.
    runpy.run_path(str(EXAMPLES / name), run_name="__main__")
    assert capsys.readouterr().out == output
