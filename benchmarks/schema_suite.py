"""Hold our validation to the JSON Schema Test Suite: `python benchmarks/schema_suite.py CHECKOUT`.

CHECKOUT is a clone of https://github.com/json-schema-org/JSON-Schema-Test-Suite. Schemas go the way of a repository's.
Groups that need a remote schema are counted apart, since nothing is ever retrieved.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from skill_lint.model.schemas.keywords import DRAFTS
from skill_lint.model.schemas.references import RefResolver
from skill_lint.model.schemas.schema import Schema
from skill_lint.model.schemas.validators import SchemaValidator
from skill_lint.syntax.conformance import UnusableSchemaError
from skill_lint.syntax.json_nodes import parse_json

FOLDERS = {"draft4": "draft-04", "draft6": "draft-06", "draft7": "draft-07"}
FOLDERS |= {"draft2019-09": "2019-09", "draft2020-12": "2020-12"}
PARTS = {"required": "*.json", "ECMA-262": "optional/*regex.json"}


def verdicts(group: dict[str, Any], draft: str) -> Iterator[tuple[str, bool]]:
    plain = {"$schema": DRAFTS[draft], **group["schema"]} if isinstance(group["schema"], dict) else group["schema"]
    roots: list[Schema] = []
    roots.append(Schema("schema.json", parse_json(json.dumps(plain))[0], RefResolver(lambda: roots).resolve))
    for test in group["tests"]:
        try:
            is_valid = not SchemaValidator(roots[0]).mismatches(parse_json(json.dumps(test["data"]))[0])
        except UnusableSchemaError:
            yield f"{test['description']} (not judged)", False
        else:
            yield test["description"], is_valid == test["valid"]


def needs_remote(schema: Any, remotes: set[str]) -> bool:
    text = json.dumps(schema)
    return "localhost:1234" in text and any(f"{mark}{name}" in text for name in remotes for mark in '/"')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    checkout = parser.parse_args().checkout
    remotes = {path.name for path in (checkout / "remotes").rglob("*.json")}
    for part, files in PARTS.items():
        counts: Counter[object] = Counter()
        for folder, draft in FOLDERS.items():
            for path in sorted((checkout / "tests" / folder).glob(files)):
                for group in json.loads(path.read_bytes()):
                    if needs_remote(group["schema"], remotes):
                        counts["remote"] += len(group["tests"])
                        continue
                    for name, is_right in verdicts(group, draft):
                        counts[is_right] += 1
                        if not is_right:
                            print(f"{folder}/{path.name}: {group['description']}: {name}")
        print(f"{part}: {counts[True]:,} of {counts[True] + counts[False]:,}; {counts['remote']} more need a remote")


if __name__ == "__main__":
    main()
