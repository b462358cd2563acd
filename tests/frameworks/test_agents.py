import json
import threading

import agents
import pydantic_ai
import pytest
from agents.testing import ScriptedModel, assistant_message, function_call
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart, ToolReturnPart
from pydantic_ai.models.function import FunctionModel

import entry

EXACT = "12345678901234567890123.10"
WRITE = ("set_fact", f'{{"key": "n", "value": {EXACT}, "source": null}}')
READ = ("facts", '{"key": "n"}')


def openai_agents(journal, *calls):
    steps = [[function_call(*call, call_id=str(place))] for place, call in enumerate(calls)]
    model = ScriptedModel([*steps, [assistant_message("Done")]])
    agent = agents.Agent(name="test", model=model, tools=journal.tools("openai-agents"))
    agents.Runner.run_sync(agent, "Go", run_config=agents.RunConfig(tracing_disabled=True))
    return [item["output"] for item in model.calls[-1].input if "output" in item]


def pydantic(journal, *calls):
    script = [*(ToolCallPart(*call) for call in calls), TextPart("Done")]
    model = FunctionModel(lambda messages, info: ModelResponse([script.pop(0)]))
    result = pydantic_ai.Agent(model, tools=journal.tools("pydantic-ai")).run_sync("Go")
    parts = [part for message in result.all_messages() for part in message.parts]
    return [part.content for part in parts if isinstance(part, ToolReturnPart)]


@pytest.fixture(params=[openai_agents, pydantic])
def run(request):
    """Has a model make these calls, and gives the replies that it was shown."""
    return request.param


def test_a_number_is_written_and_read_digit_for_digit(run, journal):
    _, reply = run(journal, WRITE, READ)
    assert f'"value":{EXACT}' in reply
    assert EXACT in journal.export_facts().content


def test_errors_go_to_the_model_and_the_run_goes_on(run, journal):
    *errors, _ = run(journal, *[("set_fact", '{"value": 1}')] * 4, WRITE)
    assert [json.loads(error)["error"]["code"] for error in errors] == ["usage"] * 4
    assert journal.get_fact("n").facts


def test_a_past_journal_answers_with_what_was_known(run, journal):
    then = journal.as_of(journal.set_fact("n", "old").recorded_at)
    journal.set_fact("n", "new")
    assert json.loads(run(then, READ)[0])["facts"][0]["value"] == "old"


def test_calls_run_off_the_event_loop(run, journal, monkeypatch):
    threads, call_tool = [], entry.Journal.call_tool

    def watched(*arguments):
        threads.append(threading.current_thread())
        return call_tool(*arguments)

    monkeypatch.setattr(entry.Journal, "call_tool", watched)
    run(journal, READ)
    assert threads and threading.current_thread() not in threads


def test_openai_agents_finds_the_schemas_strict_as_they_are(journal):
    schemas = [tool.params_json_schema for tool in journal.tools("openai-agents")]
    assert schemas == [tool.parameters for tool in journal.list_tools(strict=True).tools]


def test_pydantic_ai_uses_the_arguments_that_an_approval_puts_in_their_place(journal):
    script = [ToolCallPart(*WRITE, tool_call_id="1"), TextPart("Done")]
    agent = pydantic_ai.Agent(
        FunctionModel(lambda messages, info: ModelResponse([script.pop(0)])),
        toolsets=[pydantic_ai.FunctionToolset(journal.tools("pydantic-ai")).approval_required()],
        output_type=[str, pydantic_ai.DeferredToolRequests],
    )
    approval = pydantic_ai.ToolApproved(override_args={"key": "n", "value": 2})
    agent.run_sync(
        message_history=agent.run_sync("Go").all_messages(),
        deferred_tool_results=pydantic_ai.DeferredToolResults(approvals={"1": approval}),
    )
    assert journal.get_fact("n").facts[0].value == 2
