"""Score skills against a query."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Protocol

from skill_lint.model.descriptions import description_of, triggers_of
from skill_lint.model.graph.types import Vertex
from skill_lint.model.keywords import keywords, words
from skill_lint.model.repository import Repository
from skill_lint.model.versions import rank
from skill_lint.resolver.relevance import Relevance, invitation_of
from skill_lint.text.wording import quoted

_DIGITS = 6  # so that a sum that is 0.6 on paper reaches a threshold of 0.6


class Embedder(Protocol):
    name: str

    def similarities(self, query: str, texts: Sequence[str]) -> list[float]: ...


class Match(NamedTuple):
    """`keyword`, `relevance` and `semantic` are the terms before weighting. A harness's skill has no `relevance`.

    `trigger` is the phrase that the query holds.
    """

    skill: Vertex
    score: float
    reason: Literal["name", "trigger", "score"]
    trigger: str
    matched: tuple[str, ...]
    keyword: float
    semantic: float | None
    rarity: float
    relevance: float | None

    @property
    def strength(self) -> tuple[Any, ...]:
        """Equal scores are told apart by the longer phrase, then by relevance, by more keywords and by rarer ones."""
        return self.reason == "name", self.score, len(self.trigger), self.relevance or 0, self.keyword, self.rarity


class Ranking(NamedTuple):
    """`matches` holds every skill, best first. `model` is None where no embeddings were used."""

    query: str
    keywords: tuple[str, ...]
    matches: Sequence[Match]
    threshold: float
    keyword_weight: float
    semantic_weight: float
    model: str | None

    @property
    def winner(self) -> Match | None:
        best = next(iter(self.matches), None)
        return best if best and best.score > 0 and best.score >= self.threshold else None

    @property
    def verdict(self) -> str:
        """A sentence that says which skill is chosen and why, or that none is."""
        best = next(iter(self.matches), None)
        if best is None or not best.score:
            return "No skill matches the query."
        name = quoted(best.skill.name)
        if not self.winner:
            return f"No skill reaches the threshold of {self.threshold}; the nearest is {name} with {best.score:.3f}."
        reasons = {
            "name": "the query names it",
            "trigger": f"the query holds its trigger phrase {quoted(best.trigger)}",
            "score": f"its score of {best.score:.3f} is the best, and reaches the threshold of {self.threshold}",
        }
        return f"{name} is chosen: {reasons[best.reason]}."


class _Profile(NamedTuple):
    skill: Vertex
    text: str
    phrases: dict[str, str]  # as words between spaces -> as written
    stems: frozenset[str]


class Resolver:
    """Ranks one set of skills, for any number of queries."""

    def __init__(self, repository: Repository, skills: Sequence[Vertex], embedder: Embedder | None = None) -> None:
        self.tuning = repository.settings.resolver
        self._graph = repository.graph
        self._embedder = embedder
        self._ignored = keywords(" ".join(self.tuning.stop_words))
        self._profiles = [_profile(skill) for skill in _by_precedence(skills)]
        self._relevance = Relevance([skill for skill in skills if not skill.harness])
        self._holders = Counter(stem for profile in self._profiles for stem in profile.stems)

    def rank(self, query: str) -> Ranking:
        wanted = {stem: word for stem, word in keywords(query).items() if stem not in self._ignored}
        spaced, named = _spaced(query), self._named(query)
        by_keyword, by_meaning = (self.tuning.keyword_weight, self.tuning.semantic_weight) if self._embedder else (1, 0)
        texts = [profile.text for profile in self._profiles]
        similarities = self._embedder.similarities(query, texts) if self._embedder else [None] * len(texts)
        matches = []
        for profile, similarity in zip(self._profiles, similarities, strict=True):
            shared = [stem for stem in wanted if stem in profile.stems]
            keyword = len(shared) / len(wanted) if wanted else 0.0
            relevance, relevant = (None, []) if profile.skill.harness else self._relevance.of(profile.skill, wanted)
            semantic = None if similarity is None else min(max(similarity, 0.0), 1.0)
            score = round(min(by_keyword * max(keyword, relevance or 0) + by_meaning * (semantic or 0), 1.0), _DIGITS)
            trigger = max((text for phrase, text in profile.phrases.items() if phrase in spaced), key=len, default="")
            matched = tuple(wanted[stem] for stem in relevant or shared)
            rarity = round(sum(1 / self._holders[stem] for stem in shared), _DIGITS)
            match = Match(profile.skill, score, "score", trigger, matched, keyword, semantic, rarity, relevance)
            if profile.skill in named or trigger:
                match = match._replace(score=1.0, reason="name" if profile.skill in named else "trigger")
            matches.append(match)
        matches.sort(key=lambda match: match.strength, reverse=True)
        model = self._embedder.name if self._embedder else None
        return Ranking(query, tuple(wanted.values()), matches, self.tuning.threshold, by_keyword, by_meaning, model)

    def _named(self, query: str) -> set[Vertex]:
        """The query is a name, or opens with one as hosts write it: `/name`, `$name` or `/plugin:name`."""
        name = query.strip()
        if name.startswith(("/", "$")):
            name = name.split()[0][1:]
        if ":" in name:
            return set(self._graph.names.candidates(name, None))
        skills, name = [profile.skill for profile in self._profiles], name.casefold()
        own = {skill for skill in skills if skill.name.casefold() == name}
        return own or {skill for skill in skills if name in map(str.casefold, skill.member.names)}


def _by_precedence(skills: Sequence[Vertex]) -> list[Vertex]:
    """The order among equals: orchestrators, then by `priority`, by name, and the highest version of a name."""

    def key(skill: Vertex) -> tuple[bool, float, str]:
        priority = skill.member.number("priority")
        return not skill.member.is_orchestrator, float("inf") if priority is None else priority, skill.name

    return sorted(sorted(skills, key=lambda skill: rank(skill.member.version), reverse=True), key=key)


def _profile(skill: Vertex) -> _Profile:
    triggers = [trigger.node.raw.strip() for trigger in triggers_of(skill.member)]
    phrases = {phrase: trigger for trigger in triggers if (phrase := _spaced(trigger)).strip()}
    text = f"{skill.name.replace('-', ' ')}: {description_of(skill.member)}"
    worded = text if skill.harness else f"{skill.name}: {invitation_of(skill)}"
    return _Profile(skill, text, phrases, frozenset(keywords("\n".join(triggers) if phrases else worded)))


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "
