"""Every regular expression of the product, with the methods that the code calls on it."""

import ast
import builtins
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from common import PROJECT

SOURCE_FOLDERS = ("linter", "rules", "schemas")
# `finditer` does the work of each method that tries every position.
TRIED_AS = {"match": "match", "fullmatch": "fullmatch", "search": "search"} | dict.fromkeys(
    ("finditer", "findall", "sub", "subn", "split"), "finditer"
)
ANY_METHOD = frozenset({"fullmatch", "finditer"})
FLAGS_POSITION = {"compile": 1, "sub": 4, "subn": 4, "split": 3}
# Words and markup, as a term in a gates file may have.
SAMPLE_ARGUMENT = "_ _ word"


@dataclass(frozen=True)
class Use:
    place: str
    expression: re.Pattern[str]
    methods: frozenset[str]


class Module:
    def __init__(self, folder: Path, path: Path) -> None:
        self.name = ".".join(path.relative_to(folder).with_suffix("").parts).removesuffix(".__init__")
        self.nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}

    def function_around(self, node: ast.AST) -> ast.FunctionDef | None:
        while node in self.parents and not isinstance(node, ast.FunctionDef):
            node = self.parents[node]
        return node if isinstance(node, ast.FunctionDef) else None

    def value(self, node: ast.expr) -> Any:
        """In a function, a local has its first value, and a parameter has a sample."""
        names = dict(vars(import_module(self.name)))
        if function := self.function_around(node):
            names |= {each.arg: SAMPLE_ARGUMENT for each in ast.walk(function.args) if isinstance(each, ast.arg)}
            for name in (each.id for each in ast.walk(node) if isinstance(each, ast.Name)):
                if assigned := _first_assigned(function, name, before=node.lineno):
                    names[name] = self.value(assigned)
                elif name not in names and not hasattr(builtins, name):
                    names[name] = SAMPLE_ARGUMENT
        return eval(compile(ast.Expression(node), self.name, "eval"), names)

    def values(self, node: ast.expr) -> list[Any]:
        """Inside a comprehension at the top of a module, one for each turn."""
        outer: ast.AST | None = node
        while outer and not isinstance(outer, ast.ListComp | ast.DictComp | ast.GeneratorExp):
            outer = self.parents.get(outer)
        if outer is None or self.function_around(node):
            return [self.value(node)]
        return list(self.value(ast.copy_location(ast.ListComp(node, outer.generators), node)))

    def methods_on(self, node: ast.AST) -> frozenset[str]:
        """A pattern that is handed on may meet any method."""
        parent = self.parents[node]
        if not isinstance(parent, ast.Attribute):
            return ANY_METHOD
        return frozenset({TRIED_AS[parent.attr]} if parent.attr in TRIED_AS else ())


def _first_assigned(function: ast.FunctionDef, name: str, before: int) -> ast.expr | None:
    for node in ast.walk(function):
        if isinstance(node, ast.Assign) and node.lineno < before and ast.unparse(node.targets[0]) == name:
            return node.value
    return None


def find_uses() -> list[Use]:
    folders = [PROJECT / folder for folder in SOURCE_FOLDERS]
    modules = [Module(folder, path) for folder in folders for path in sorted(folder.rglob("*.py"))]
    methods = _methods_by_name(modules)
    in_code = [use for module in modules for use in _in_code(module, methods)]
    return in_code + list(_in_schemas())


def _methods_by_name(modules: list[Module]) -> dict[str, set[str]]:
    """A private name counts in its module, and a public one in any module, however it was imported."""
    methods: dict[str, set[str]] = defaultdict(set)
    for module in modules:
        for node in module.nodes:
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
                name = node.id if isinstance(node, ast.Name) else node.attr
                methods[_scoped(module, name)] |= module.methods_on(node)
    return methods


def _scoped(module: Module, name: str) -> str:
    return f"{module.name}.{name}" if name.startswith("_") else name


def _in_code(module: Module, methods_by_name: dict[str, set[str]]) -> Iterator[Use]:
    for call in module.nodes:
        if not isinstance(call, ast.Call):
            continue
        called = ast.unparse(call.func)
        owner, _, method = ("re.compile" if called in ("pattern", "word_pattern") else called).partition(".")
        if owner != "re" or method not in {"compile", *TRIED_AS}:
            continue
        if module.name == "skill_lint.text.patterns" and module.function_around(call):
            continue  # `pattern` itself, compiling for its callers
        flags = call.args[FLAGS_POSITION.get(method, 2) :] + [
            each.value for each in call.keywords if each.arg == "flags"
        ]
        parent, function = module.parents[call], module.function_around(call)
        name = function.name if function else str(call.lineno)
        if method != "compile":
            methods = frozenset({TRIED_AS[method]})
        elif isinstance(parent, ast.Assign) and not function:
            name = ast.unparse(parent.targets[0])
            methods = frozenset(methods_by_name[_scoped(module, name)])
        else:
            methods = module.methods_on(call)
        written = call.args[0]
        if called == "word_pattern":  # The words are filled in only when it is compiled.
            written = ast.copy_location(ast.Attribute(call, "pattern", ast.Load()), call)
        for source in module.values(written):
            expression = re.compile(source.decode() if isinstance(source, bytes) else source, *map(module.value, flags))
            yield Use(f"{module.name}:{name}", expression, methods)


def _in_schemas() -> Iterator[Use]:
    for path in sorted((PROJECT / "schemas").rglob("*.json")):
        for expression in sorted(set(_keywords(json.loads(path.read_text(encoding="utf-8"))))):
            yield Use(path.name, re.compile(expression), frozenset({"search"}))


def _keywords(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        if isinstance(value.get("pattern"), str):
            yield value["pattern"]
        yield from value.get("patternProperties", ())
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _keywords(item)
