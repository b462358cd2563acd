"""Runs LangGraph's store operations on a journal's facts."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from langgraph.store.base import (
    BaseStore,
    GetOp,
    Item,
    ListNamespacesOp,
    Op,
    PutOp,
    Result,
    SearchItem,
    SearchOp,
)

from .._journal import Journal
from ..answers import Fact
from ..errors import NotFoundError
from . import _keys
from ._matching import fields_match, namespace_matches

# Tells the store's facts from any others whose keys look the same.
_SOURCE = "langgraph"


class FactStore(BaseStore):
    """Keeps each item as a fact. Over `journal.as_of(time)`, it reads what was known then."""

    def __init__(self, journal: Journal, *, agent: str | None = None) -> None:
        """:param agent: Who is writing (default: $ENTRY_AGENT)"""
        self._journal = journal
        self._agent = agent

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        """As in `InMemoryStore`, reads come before all writes, and an item's last write wins."""
        results: list[Result] = []
        writes: dict[str, PutOp] = {}
        for op in ops:
            if not isinstance(op, PutOp):
                results.append(self._read(op))
                continue
            if op.ttl is not None:
                raise NotImplementedError("TTL is not supported by FactStore.")
            writes[_keys.key_of(op.namespace, op.key)] = op
            results.append(None)
        for key, op in writes.items():
            if op.value is None:
                self._delete(key)
            else:
                self._journal.set_fact(key, dict(op.value), source=_SOURCE, agent=self._agent)
        return results

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await asyncio.to_thread(self.batch, list(ops))

    def _read(self, op: Op) -> Result:
        if isinstance(op, GetOp):
            facts = self._journal.get_fact(_keys.key_of(op.namespace, op.key)).facts
            return _item_of(facts[0]) if facts else None
        if isinstance(op, SearchOp):
            return self._search(op)
        if isinstance(op, ListNamespacesOp):
            return self._namespaces(op)
        raise ValueError(f"Unknown operation type: {type(op)}")

    def _search(self, op: SearchOp) -> list[SearchItem]:
        items = self._items(op.namespace_prefix)
        found = [item for item in items if fields_match(item.value, op.filter or {})]
        found.sort(key=lambda item: item.updated_at, reverse=True)
        return [
            SearchItem(item.namespace, item.key, item.value, item.created_at, item.updated_at)
            for item in found[op.offset : op.offset + op.limit]
        ]

    def _namespaces(self, op: ListNamespacesOp) -> list[tuple[str, ...]]:
        found = {
            namespace[: op.max_depth]
            for namespace in {item.namespace for item in self._items(())}
            if all(namespace_matches(namespace, each) for each in op.match_conditions or ())
        }
        return sorted(found)[op.offset : op.offset + op.limit]

    def _items(self, namespace: tuple[str, ...]) -> list[Item]:
        facts = self._journal.list_facts(_keys.prefix_of(namespace), limit=0).facts
        return [item for item in map(_item_of, facts) if item is not None]

    def _delete(self, key: str) -> None:
        if any(_item_of(fact) is None for fact in self._journal.get_fact(key).facts):
            return
        # Tried even for an absent item, so that a journal as of another time refuses it.
        with suppress(NotFoundError):
            self._journal.retract_fact(key, source=_SOURCE, agent=self._agent)


def _item_of(fact: Fact) -> Item | None:
    """The item that a fact holds, or `None` if the store did not write it."""
    address = _keys.parse(fact.key)
    if address is None or fact.source != _SOURCE or not isinstance(fact.value, dict):
        return None
    namespace, key = address
    written = fact.recorded_at
    return Item(
        namespace=namespace, key=key, value=fact.value, created_at=written, updated_at=written
    )
