"""A JSON or YAML file, parsed as far as it can be."""

from typing import NamedTuple

from skill_lint.syntax.json_nodes import Quirk, parse_json
from skill_lint.syntax.nodes import Node, ParseError, SyntaxFault
from skill_lint.text.causes import likely_cause
from skill_lint.text.source import Source
from skill_lint.text.span import FILE_START

DATA_SUFFIXES = (".json", ".yaml", ".yml")


class DataFile(NamedTuple):
    """Exactly one of `root` and `fault` is set."""

    source: Source
    root: Node | None
    fault: SyntaxFault | None = None
    quirks: tuple[Quirk, ...] = ()

    @property
    def path(self) -> str:
        return self.source.path

    @property
    def is_json(self) -> bool:
        return self.path.lower().endswith(".json")


def parse_data(source: Source) -> DataFile:
    if source.fault:
        return DataFile(source, None, SyntaxFault(source.fault.reason, FILE_START, source.fault.kind == "limit"))
    try:
        if source.path.lower().endswith(".json"):
            root, quirks = parse_json(source.text, source.start)
            return DataFile(source, root, None, quirks)
        from skill_lint.syntax.yaml_nodes import parse_yaml

        return DataFile(source, parse_yaml(source.text[source.start :], source.start))
    except ParseError as error:
        cause = None if error.fault.is_limit else likely_cause(source, source.line_of(error.fault.span.start))
        return DataFile(source, None, error.fault._replace(reason=cause or error.fault.reason))
