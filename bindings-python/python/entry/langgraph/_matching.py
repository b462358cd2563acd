"""LangGraph's filters on values, and its conditions on namespaces."""

import operator
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from langgraph.store.base import MatchCondition

_ORDERS = {"$gt": operator.gt, "$gte": operator.ge, "$lt": operator.lt, "$lte": operator.le}


def namespace_matches(namespace: tuple[str, ...], condition: MatchCondition) -> bool:
    if condition.match_type not in ("prefix", "suffix"):
        raise ValueError(f"Unsupported match type: {condition.match_type}")
    spare = len(namespace) - len(condition.path)
    labels = namespace if condition.match_type == "prefix" else namespace[spare:]
    pairs = zip(labels, condition.path, strict=False)
    return spare >= 0 and all(wanted in ("*", label) for label, wanted in pairs)


def fields_match(value: Mapping[str, Any], wanted: Mapping[str, Any]) -> bool:
    return all(_matches(value.get(name), each) for name, each in wanted.items())


def _matches(value: Any, wanted: Any) -> bool:
    if isinstance(wanted, Mapping):
        if any(name.startswith("$") for name in wanted):
            return all(_holds(value, name, operand) for name, operand in wanted.items())
        return isinstance(value, dict) and fields_match(value, wanted)
    if isinstance(wanted, list | tuple):
        is_as_long = isinstance(value, list) and len(value) == len(wanted)
        return is_as_long and all(map(_matches, value, wanted))
    return bool(value == wanted)


def _holds(value: Any, name: str, operand: Any) -> bool:
    if name in ("$eq", "$ne"):
        return bool(value == operand) == (name == "$eq")
    if name not in _ORDERS:
        raise ValueError(f"Unsupported operator: {name}")
    try:
        return bool(_ORDERS[name](_ordered(value), _ordered(operand)))
    except TypeError:
        # One item without the field should not fail the whole search.
        return False


def _ordered(value: Any) -> Any:
    """LangGraph orders text that spells a number as that number."""
    if isinstance(value, str):
        for number in (int, float):
            with suppress(ValueError):
                return number(value)
    return value
