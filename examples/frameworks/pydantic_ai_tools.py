"""An agent of Pydantic AI with the journal as its tools. A scripted model needs no key."""

import tempfile

from pydantic_ai import Agent
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel

import entry

script = [
    ModelResponse([ToolCallPart("set_fact", {"key": "db.port", "value": 6432})]),
    ModelResponse([TextPart("Noted.")]),
]

with tempfile.TemporaryDirectory() as project:
    journal = entry.Journal(project)
    agent = Agent(
        FunctionModel(lambda messages, info: script.pop(0)),
        instructions=journal.list_tools().instructions,
        tools=journal.tools("pydantic-ai"),
    )
    agent.run_sync("The database is on port 6432 now.")
    print("db.port =", journal.get_fact("db.port").facts[0].value)
