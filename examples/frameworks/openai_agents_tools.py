"""An agent of OpenAI Agents with the journal as its tools. A scripted model needs no key."""

import tempfile

from agents import Agent, RunConfig, Runner
from agents.testing import ScriptedModel, assistant_message, function_call

import entry

model = ScriptedModel(
    [
        [function_call("set_fact", {"key": "db.port", "value": 6432}, call_id="1")],
        [assistant_message("Noted.")],
    ]
)

with tempfile.TemporaryDirectory() as project:
    journal = entry.Journal(project)
    agent = Agent(
        name="mover",
        model=model,
        instructions=journal.list_tools().instructions,
        tools=journal.tools("openai-agents"),
    )
    offline = RunConfig(tracing_disabled=True)
    Runner.run_sync(agent, "The database is on port 6432 now.", run_config=offline)
    print("db.port =", journal.get_fact("db.port").facts[0].value)
