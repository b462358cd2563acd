"""A graph that remembers in facts, and a look at what it knew before its last run."""

import datetime as dt
import tempfile
from dataclasses import dataclass

from langgraph.config import get_store
from langgraph.graph import START, StateGraph

import entry
from entry.langgraph import FactStore


@dataclass
class State:
    city: str


def remember(state: State) -> None:
    get_store().put(("users", "ada"), "home", {"city": state.city})


with tempfile.TemporaryDirectory() as project:
    journal = entry.Journal(project)
    builder = StateGraph(State).add_node(remember).add_edge(START, "remember")
    graph = builder.compile(store=FactStore(journal))

    graph.invoke(State("London"))
    before_the_move = dt.datetime.now(dt.timezone.utc)
    graph.invoke(State("Turin"))

    for seen in (journal.as_of(before_the_move), journal):
        for item in FactStore(seen).search(("users",)):
            print(item.value["city"])
