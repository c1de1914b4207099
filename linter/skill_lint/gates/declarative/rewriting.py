"""Change data so that a JMESPath expression gives something else. The original is never touched."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import jmespath

from skill_lint.gates.declarative.scope import SettledError, search
from skill_lint.model.gate_files.expressions import parts_of

REMOVED: Any = object()
Place = tuple[str | int, ...]
_MOST_TRIES = 200


def with_value(data: Any, path: str, value: Any) -> Any:
    """The data with `value`, or nothing if it is `REMOVED`, in place of what `path` selects; else `data` itself."""
    parts = list(parts_of(jmespath.compile(path).parsed))
    keys = tuple(part["value"] for part in parts if part["type"] == "field")
    # A path such as `cases.best` can be followed even where nothing is.
    if all(part["type"] in ("field", "subexpression", "current") for part in parts):
        return _put(data, keys, value)
    if value is REMOVED:
        return {key: item for key, item in data.items() if key not in keys} if isinstance(data, dict) else None
    selected = _selected(path, data)
    if isinstance(selected, list) and isinstance(value, list):
        return _with_items(data, path, selected, value)
    place = _place_of(data, path, selected)
    return data if place is None else _put(data, place, value)


def _with_items(data: Any, path: str, old: list[Any], new: list[Any]) -> Any:
    """A projection or a filter builds a list of its own, so its items are changed where they came from."""
    places: list[Place] = []
    for item in old[:_MOST_TRIES]:
        place = _place_of(data, path, item, places)
        if place is None:
            return data
        places.append(place)
    for place, item in zip(places, new, strict=False):
        data = _put(data, place, item)
    for place in sorted(places[len(new) :], key=lambda place: [(str(type(s)), s) for s in place], reverse=True):
        data = _put(data, place, REMOVED)
    home = places[-1] if places and len(new) > len(old) else ()
    while home and not isinstance(home[-1], int):
        home = home[:-1]
    if home:
        data = _put(data, home[:-1], [*_at(data, home[:-1]), *[_at(data, home)] * (len(new) - len(old))])
    return data


def _place_of(data: Any, path: str, wanted: Any, taken: Sequence[Place] = ()) -> Place | None:
    """A place that holds `wanted`, and that the path depends on."""
    before = _selected(path, data)
    alike = (place for place, value in _walk(data, ()) if value == wanted and place not in taken)
    return next((p for p in islice(alike, _MOST_TRIES) if _selected(path, _put(data, p, None)) != before), None)


def _selected(path: str, data: Any) -> Any:
    try:
        return search(path, data)
    except SettledError:
        return None


def _walk(value: Any, place: Place) -> Iterator[tuple[Place, Any]]:
    yield place, value
    for step, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield from _walk(item, (*place, step))


def _at(data: Any, place: Place) -> Any:
    for step in place:
        data = data[step]
    return data


def _put(data: Any, place: Place, value: Any) -> Any:
    if not place:
        return None if value is REMOVED else value
    step, is_dropped = place[0], value is REMOVED and len(place) == 1
    if isinstance(step, int):
        return [*data[:step], *([] if is_dropped else [_put(data[step], place[1:], value)]), *data[step + 1 :]]
    fields = data if isinstance(data, dict) else {}
    if is_dropped:
        return {key: item for key, item in fields.items() if key != step}
    return {**fields, step: _put(fields.get(step), place[1:], value)}
