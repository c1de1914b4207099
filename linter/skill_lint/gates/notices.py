"""The banners and labels that the executor adds to a report."""

from collections.abc import Sequence

from skill_lint.gates.language import language_code
from skill_lint.gates.words import language_data

# The level of degradation at which there is nothing to go on.
HOPELESS = 4


def label(key: str, language: str | None) -> str:
    text: str = language_data(language and language_code(language))["labels"][key]
    return text


def with_notice(report: str | None, level: int, language: str | None, failed_gates: Sequence[str] = ()) -> str:
    """The report under the banner of a degradation level. At the last level only the banner is left."""
    if not level and not failed_gates:
        return report or ""
    name = f"{label('level', language)} {level}"
    if name != f"Level {level}":
        name += f" / Level {level}"
    lines = [f"⚠️ **{label('notice', language)}**" + (f" ({name})" if level else "")]
    if level:
        lines.append(language_data(language and language_code(language))["levels"][str(level)])
    if failed_gates:
        lines.append(f"{label('failed-gates', language)} {', '.join(failed_gates)}.")
    banner = "".join(f"> {line}\n" for line in lines)
    if not report or level >= HOPELESS:
        return banner
    return (banner + "\n").replace("\n", "\r\n" if "\r\n" in report else "\n") + report.removeprefix("\ufeff")
