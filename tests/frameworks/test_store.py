import asyncio
import itertools

import pytest
from langgraph.store.base import GetOp, PutOp
from langgraph.store.memory import InMemoryStore

import entry
from entry.langgraph import FactStore

NAMESPACES = [("a",), ("ab",), ("a", "b"), ("a", "b", "c"), ("x", "b"), ("x", "y", "c")]


@pytest.fixture
def store(journal):
    return FactStore(journal)


@pytest.fixture
def both(store):
    """The store and LangGraph's own, with the same items."""
    stores = store, InMemoryStore()
    for each, (n, namespace) in itertools.product(stores, enumerate(NAMESPACES)):
        value = {"n": n, "text": str(n * 5), "tags": ["t", n % 2], "deep": {"odd": n % 2, "n": n}}
        each.put(namespace, "b", value)
    return stores


def test_searches_find_what_langgraphs_own_store_finds(both):
    filters = [None, {"n": 2}, {"absent": None}, {"tags": ("t", 1)}, {"tags": ["t"]}]
    filters += [{"deep": {"odd": 1}}, {"deep": {"n": {"$gt": 1, "$lt": 4}}}, {"n": {"odd": 1}}]
    for name in ("$eq", "$ne", "$gt", "$gte", "$lt", "$lte"):
        filters += [{"n": {name: 2}}, {"text": {name: "10"}}]
    for prefix, wanted in itertools.product([(), ("a",), ("a", "b"), ("*",), ("z",)], filters):
        ours, theirs = (
            {item.namespace: item.value for item in each.search(prefix, filter=wanted)}
            for each in both
        )
        assert ours == theirs, (prefix, wanted)


def test_namespaces_are_those_of_langgraphs_own_store(both):
    paths = [None, ("a",), ("*", "b"), ("c",), ("*",) * 4]
    for prefix, suffix, depth, offset in itertools.product(paths, paths, [None, 1, 2], [0, 1]):
        asked = dict(prefix=prefix, suffix=suffix, max_depth=depth, offset=offset, limit=3)
        assert both[0].list_namespaces(**asked) == both[1].list_namespaces(**asked), asked


def test_a_batch_reads_first_and_its_last_write_wins(both):
    ops = [PutOp(("a",), "b", None), GetOp(("a",), "b"), PutOp(("a",), "b", {"n": 9})]
    for each in both:
        assert asyncio.run(each.abatch(iter(ops)))[1].value["n"] == 0
        assert each.get(("a",), "b").value == {"n": 9}


def test_pages_are_cut_after_the_filter_with_the_newest_first(store):
    store.batch(PutOp(("a",), str(n), {"n": n}) for n in range(12))
    store.put(("a",), "unnumbered", {})
    page = store.search(("a",), filter={"n": {"$lt": 11}}, offset=1, limit=3)
    assert [item.key for item in page] == ["9", "8", "7"]
    assert store.search(("a",), limit=0) == []
    with pytest.raises(ValueError, match="operator"):
        store.search(("a",), filter={"n": {"$near": 1}})


def test_any_labels_and_keys_come_back_without_collisions(store):
    texts = ["a", "A", "a ", " a", "a/a", "a%2Fa", "%", "\n", "\0", "*", "日本", "🙂", "\ud800"]
    texts += ["\u00c5", "\u212b", "A\u030a"]
    addresses = [((text,), "a") for text in texts] + [
        (("a", "a"), text) for text in [*texts, "", ".."]
    ]
    for n, address in enumerate(addresses):
        # `put` refuses some of these labels before the store sees them.
        store.batch([PutOp(*address, {"n": n})])
    found = {(item.namespace, item.key): item.value["n"] for item in store.search((), limit=99)}
    assert found == {address: n for n, address in enumerate(addresses)}
    items = store.batch(GetOp(*address) for address in addresses)
    assert [(item.namespace, item.key) for item in items] == addresses


def test_a_delete_retracts_and_the_past_stays_readable(store, journal):
    value = {"big": 2**70, "none": None, "nested": [{"x": 1.5}]}
    store.put(("a",), "k", value)
    past = FactStore(journal.as_of(store.get(("a",), "k").updated_at))
    for key in ("k", "k", "never"):
        store.delete(("a",), key)
    assert (store.get(("a",), "k"), store.search(()), store.list_namespaces()) == (None, [], [])
    assert (past.get(("a",), "k").value, past.list_namespaces()) == (value, [("a",)])
    for op in (PutOp(("a",), "k", {}), PutOp(("a",), "k", None), PutOp(("a",), "never", None)):
        with pytest.raises(entry.errors.UsageError, match="as of another time"):
            past.batch([op])


def test_other_facts_are_neither_read_nor_deleted(store, journal):
    journal.set_fact("langgraph/a/theirs", {"n": 1})
    journal.set_fact("langgraph/a/text", "no object", source="langgraph")
    for key in ("a/k", "langgraph/a/%6B", "langgraph/a/%FF", "langgraph/a/b c"):
        journal.set_fact(key, {"n": 1}, source="langgraph")
    store.delete(("a",), "theirs")
    assert (store.get(("a",), "theirs"), store.search(()), store.list_namespaces()) == (
        None,
        [],
        [],
    )
    assert len(journal.list_facts().facts) == 6


def test_a_ttl_is_refused_before_anything_is_written(store):
    with pytest.raises(NotImplementedError):
        store.batch([PutOp(("a",), "k", {}), PutOp(("a",), "l", {}, ttl=5)])
    assert store.search(()) == []
