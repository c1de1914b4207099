"""Tell a package from a skill, since both are written as bare names under the same keys."""

from skill_lint.text.patterns import pattern

_WELL_KNOWN = pattern(
    r"(?ix)(?:python|node|py|lib|django|flask|pytest|eslint|langchain|opencv|scikit|google|azure|aws)[-_.][\w.-]+"
    r"|[\w.-]+[-.](?:js|py|python|cli|sdk|utils|client|cpu|gpu|mcp)|mcp[-_][\w-]+|py[a-z0-9]+"
    r"|aiohttp|anthropic|aws|az|bash|beautifulsoup4|black|boto3|bun|cargo|click|curl|deno|django|docker"
    r"|docker-compose|docx|dotnet|eslint|express|fastapi|feedparser|ffmpeg|flask|gcloud|gh|git|git-lfs|go|graphviz"
    r"|helm|httpx|imagemagick|java|jinja2|jq|jsonschema|kubectl|langchain|libreoffice|lodash|lxml|make|markdown"
    r"|markitdown|matplotlib|mcp|networkx|next|node|nodejs|npm|npx|numpy|openai|openpyxl|pandas|pandoc|pdfplumber"
    r"|php|pillow|pip|pipx|playwright|plotly|pnpm|polars|pre-commit|prettier|puppeteer|react|react-dom|reportlab"
    r"|requests|rich|ripgrep|ruby|ruff|rust|scipy|seaborn|selenium|sentence-transformers|sharp|sqlalchemy|sqlite3?"
    r"|tensorflow|terraform|tesseract|torch|tqdm|transformers|typescript|uv|uvx|vite|vue|wget|yarn|yq|yt-dlp|zod"
    r"|none|n/a|internet|network|[\w-]+[-_](?:key|token|access|connection|credentials)"
)
_INSTALLATION = pattern(
    r"\b(?:install|(?:npm|pnpm|yarn|bun|uv|poetry|cargo) (?:add|i)|npx|uvx|import) ([^\r\n`]{1,400})"
)
_PUBLISHED = frozenset(
    {"skill-creator", "mcp-builder", "frontend-design", "webapp-testing", "agent-browser", "find-skills"}
    | {"pdf", "docx", "xlsx", "pptx", "deep-research"}
)
_SKILL_INSTALLATION = pattern(r"\b(?:skills? (?:add|install)|plugin install|add-skill) ([^\r\n`]{1,400})")
_WORD = pattern(r"\w[\w.-]*")


def is_well_known(name: str) -> bool:
    """A common package or program, or a name in the style of one."""
    return len(name) < 100 and _WELL_KNOWN.fullmatch(name) is not None


def published_skills(text: str) -> frozenset[str]:
    """The skills that many install from their publishers, and those that the text tells its reader to install."""
    return _PUBLISHED.union(*map(_WORD.findall, _SKILL_INSTALLATION.findall(text)))


def installed_in(text: str) -> frozenset[str]:
    """The names that a skill tells its reader to install or import."""
    commands = (
        command for command in _INSTALLATION.findall(text) if "skill" not in command and "plugin" not in command
    )
    return frozenset(word.lower().replace("_", "-") for command in commands for word in _WORD.findall(command))
