import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest

import entry


def test_plain_tools_take_text_or_a_mapping(journal):
    tools = {tool.name: tool for tool in journal.tools()}
    assert not tools["set_fact"]({"key": "n", "value": 2**70}).is_error
    reply = asyncio.run(tools["facts"].acall('{"key": "n"}'))
    assert json.loads(reply.text)["facts"][0]["value"] == 2**70
    assert all(tools["facts"](text).is_error for text in ("{", '{"key": "\ud800"}'))


def test_a_past_journal_has_only_the_tools_that_read(journal):
    reading = [tool.name for tool in journal.tools() if tool.read_only]
    assert [tool.name for tool in journal.as_of("yesterday").tools()] == reading


def test_an_unknown_framework_is_refused(journal):
    with pytest.raises(entry.errors.UsageError, match="pydantic-ai"):
        journal.tools("other")


def test_no_framework_is_imported_unasked(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(entry.__file__).parents[1]))
    code = "import entry, sys; entry.Journal().tools(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert not {"agents", "langgraph", "pydantic_ai"} & set(modules.split())
