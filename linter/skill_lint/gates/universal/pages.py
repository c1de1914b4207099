"""What `skill-lint explain` says of U1 to U6."""

import json

import skill_lint_schemas
from skill_lint.model.gates.ids import UNIVERSAL


def gate_page(gate_id: str) -> str:
    """Markdown: what the gate asks for, and its parameters as the schema of the gates file gives them."""
    gate = skill_lint_schemas.load("gates.schema.json")["properties"]["gates"]["properties"][gate_id]
    parameters = [
        f"- `{name}`"
        + (f" (default `{json.dumps(own['default'])}`)" if "default" in own else "")
        + f": {own['description']}"
        for name, own in gate["properties"]["params"]["properties"].items()
    ]
    parts = [
        f"# {gate_id}",
        f"{UNIVERSAL[gate_id]}.",
        "This quality gate means the same in every harness. It judges a finished report, not the skill's files: run it "
        "with `skill-lint gate REPORT` or `skill-lint test`.",
        "## Parameters",
        f"Set them in `gates.yaml`, under `gates.{gate_id}.params`.",
        "\n".join(parameters),
    ]
    return "\n\n".join(parts) + "\n"
