"""Sends a warm run back to a cold start if its result could depend on the hash seed.

All forks of one Python hash strings alike and put objects at the same addresses. That only shows in
`hash`, in `id`, and in the order of a set. So the script gets its own versions of those, which end
the run as soon as it looks at such a value.
"""

import _ast
import os
import sys

# Annotations are text, since the script must find no module loaded that it did not ask for.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

NUMBERS = frozenset((int, float, bool))
ORDERED = NUMBERS | {str, bytes, tuple}
# The methods that give a plain set, even for a subclass.
OPERATORS = ("and", "or", "xor", "sub", "rand", "ror", "rxor", "rsub")
COMBINATIONS = ("copy", "union", "intersection", "difference", "symmetric_difference")
# What may be given a view of a dict. Elsewhere it could be combined into a set that is not watched.
LOOPS_AND_TESTS = (_ast.For, _ast.comprehension, _ast.Compare, _ast.Starred)
CONSUMERS = (
    "sorted", "list", "tuple", "dict", "set", "len", "min", "max", "sum",
    "zip", "enumerate", "reversed", "iter", "map", "filter", "join", "print",
)


def start_cold(*_: object) -> "Any":
    """A run that a signal ends is made again, cold."""
    os.kill(os.getpid(), 9)


def elements(values: "Any") -> "Iterator[Any]":
    """Those of a set or a tuple, unwatched."""
    if isinstance(values, set):
        return set.__iter__(values)
    return frozenset.__iter__(values) if isinstance(values, frozenset) else iter(values)


def has_fixed_hash(value: "Any") -> bool:
    kind: Any = type(value)
    if kind.__hash__ is tuple.__hash__ or kind.__hash__ is frozenset.__hash__:
        return have_fixed_hashes(value)
    # A method of the script's own goes through its watched `hash`.
    return kind in NUMBERS or getattr(kind.__hash__, "__module__", None) == "__main__"


def have_fixed_hashes(values: "Any") -> bool:
    return NUMBERS.issuperset(map(type, elements(values))) or all(map(has_fixed_hash, elements(values)))


def watched_hash(value: object) -> int:
    result = hash(value)
    if not has_fixed_hash(value):
        start_cold()
    return result


def watched_type(plain: "Any") -> "Any":
    def revealing_the_order(method: "Callable[..., Any]") -> "Any":
        def watch(self: "Any") -> "Any":
            if len(self) > 1 and not (self.has_its_own_order and have_fixed_hashes(self)):
                start_cold()
            return method(self)

        return watch

    def giving_a_set(method: "Callable[..., Any]") -> "Any":
        return lambda *sets: watched(method(*sets))

    members: dict[str, Any] = {"has_its_own_order": True, "__repr__": start_cold}
    for name in ("__iter__", "pop") if plain is set else ("__iter__",):
        members[name] = revealing_the_order(getattr(plain, name))
    for name in COMBINATIONS + tuple(f"__{operator}__" for operator in OPERATORS):
        members[name] = giving_a_set(getattr(plain, name))
    return type(plain.__name__, (plain,), members)


WATCHED = {plain: watched_type(plain) for plain in (set, frozenset)}


def watched(value: "Any") -> "Any":
    """A watched copy of a plain set. Copying may change its order, which must then not be seen."""
    if type(value) not in WATCHED:
        return value
    copy = WATCHED[type(value)](value)
    copy.has_its_own_order = list(elements(copy)) == list(value)
    return copy


def in_any_order(values: "Any") -> "Iterable[Any]":
    """For `sorted`, `min` and `max`, whose result does not show the order."""
    if type(values) in WATCHED.values() and ORDERED.issuperset(map(type, elements(values))):
        return list(elements(values))
    unchanged: Iterable[Any] = values
    return unchanged


# What the script finds among its globals. No script can spell the last three.
NAMES = {
    "set": WATCHED[set],
    "frozenset": WATCHED[frozenset],
    "hash": watched_hash,
    "id": start_cold,
    "<set>": WATCHED[set],
    "<watched>": watched,
    "<in any order>": in_any_order,
}


def call(name: str, argument: "Any", place: "Any") -> "Any":
    position = {field: getattr(place, field) for field in place._attributes}
    return _ast.Call(_ast.Name(name, _ast.Load(), **position), [argument], [], **position)


def escapes_the_watch(node: "Any", parent: "Any") -> bool:
    """Whether it is a hash, or a view of a dict, that the script could use unseen."""
    if isinstance(node, _ast.Attribute):
        is_of_dict = getattr(node.value, "id", None) == "dict"
        return node.attr == "__hash__" or is_of_dict and node.attr in ("keys", "items")
    if not isinstance(node, _ast.Call) or getattr(node.func, "attr", None) not in ("keys", "items"):
        return False
    callee = getattr(parent, "func", None)
    is_consumed = getattr(callee, "id", getattr(callee, "attr", None)) in CONSUMERS
    return not is_consumed and not isinstance(parent, LOOPS_AND_TESTS)


def rewritten(node: "Any", parent: "Any" = None) -> "Any":
    """The tree, with each set that it spells out watched. It ends the server if some cannot be."""
    if isinstance(node, list):
        return [rewritten(item, parent) for item in node]
    if not isinstance(node, _ast.AST):
        return node
    if escapes_the_watch(node, parent):
        sys.exit("it may use a hash order that cannot be watched")
    for field in node._fields:
        setattr(node, field, rewritten(getattr(node, field, None), node))

    if isinstance(node, _ast.Set):
        return call("<watched>", node, node)
    if isinstance(node, _ast.SetComp):
        position = {field: getattr(node, field) for field in node._attributes}
        return call("<set>", _ast.ListComp(node.elt, node.generators, **position), node)
    if isinstance(node, _ast.Call) and getattr(node.func, "id", None) in ("sorted", "min", "max"):
        has_a_key = any(keyword.arg != "reverse" for keyword in node.keywords)
        if len(node.args) == 1 and not has_a_key and not isinstance(node.args[0], _ast.Starred):
            node.args = [call("<in any order>", node.args[0], node)]
    return node


def imports(node: "Any") -> "Iterator[str]":
    """The top-level package of each import, wherever it stands."""
    if isinstance(node, _ast.Import):
        yield from (alias.name.split(".")[0] for alias in node.names)
    elif isinstance(node, _ast.ImportFrom):
        yield (node.module or "").split(".")[0]
    elif isinstance(node, (list, _ast.AST)):
        parts = node if isinstance(node, list) else [getattr(node, field, None) for field in node._fields]
        for part in parts:
            yield from imports(part)


def watch(tree: "Any", source: bytes, is_own: "Callable[[str], bool]") -> "dict[str, Any]":
    """Rewrites the tree, and gives the names that it needs. Other people's code cannot be watched."""
    standard = getattr(sys, "stdlib_module_names", None)
    for package in imports(tree):
        # numpy has no use for sets, but every fork would draw the same random numbers.
        is_harmless = package == "numpy" and b"random" not in source
        if is_own(package) or standard is not None and package not in standard and not is_harmless:
            sys.exit(f"{package} may use sets")
    rewritten(tree)
    return NAMES
