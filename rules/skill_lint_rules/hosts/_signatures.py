"""Find look-alikes among many descriptions without comparing every pair."""

import re
from collections import Counter
from collections.abc import Collection, Container, Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

from skill_lint.api import SKILL_ROLES, Document, Fact, pattern
from skill_lint.toolkit import keywords, offer_of, word_pattern, words

# Keywords are dealt into parts by their hash. Two sets that differ in fewer words than there are parts
# have a whole part in common, so only descriptions that share a part need comparing.
_PARTS = 6
_LEAST_OVERLAP = 0.8
# A part that holds one common word is shared by many, so it is compared only with its latest holders.
_MOST_COMPARED = 8
_MASK_BITS = 512
_MOST_MISSING = 8
_QUOTATION = pattern(r"""["“«]([^"“”«»]{3,80})["”»]|(?<!\w)'([^']{3,80})'(?!\w)""")
# What follows these words says when to use another skill.
_EXCLUSION = word_pattern(r"(?i)\b<descriptions.exclusions>\b")


class DescriptionSignature(NamedTuple):
    """`mask` has a bit for each keyword. `phrases` are the quoted ones of several words."""

    parts: Sequence[int]
    mask: int
    phrases: Sequence[str]


def _likeness(document: Document) -> DescriptionSignature:
    text = offer_of(document.frontmatter.root) if document.frontmatter else ""
    parts, mask = [0] * _PARTS, 0
    for stem in keywords(text):
        digest = crc32(stem.encode(errors="replace"))
        parts[digest % _PARTS] += digest
        mask |= 1 << (digest >> 8) % _MASK_BITS
    phrases = []
    if quotations := list(_QUOTATION.finditer(text)):
        end = exclusion.start() if (exclusion := _EXCLUSION.search(_QUOTATION.sub(_blank, text))) else len(text)
        phrases = [" ".join(words(found[0])) for found in quotations if found.start() < end]
    return DescriptionSignature([part for part in parts if part], mask, [phrase for phrase in phrases if " " in phrase])


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


LIKENESS = Fact("likeness", SKILL_ROLES, _likeness)


def alike_pairs(descriptions: Sequence[DescriptionSignature]) -> Iterator[tuple[int, int]]:
    """The index of each description that is nearly an earlier one, with that of the closest."""
    holders: dict[int, list[int]] = {}
    masks = [description.mask for description in descriptions]
    firsts: dict[int, int] = {}
    for index, (parts, mask, _) in enumerate(descriptions):
        closest, fewest = firsts.setdefault(sum(parts), index), _PARTS
        for part in parts if closest == index else ():
            earlier = holders.setdefault(part, [])
            for other in earlier[-_MOST_COMPARED:]:
                differing = (mask ^ masks[other]).bit_count()
                if (
                    differing < fewest
                    and (mask & masks[other]).bit_count() >= _LEAST_OVERLAP * (mask | masks[other]).bit_count()
                ):
                    closest, fewest = other, differing
            earlier.append(index)
        if parts and closest != index:
            yield index, closest


def is_really_alike(own: Collection[str], others: Container[str]) -> bool:
    """Look-alikes pass this with room to spare, unless only the hashes of their keywords are alike."""
    return sum(stem not in others for stem in own) <= min(len(own) // 2, _MOST_MISSING)


def first_sharers(phrases: Sequence[Collection[str]]) -> Iterator[tuple[int, int, list[str]]]:
    """The index of each set that repeats a phrase, that of the set which had most of them first, and all they share."""
    owners: dict[str, int] = {}
    for index, own in enumerate(phrases):
        earlier = [owner for phrase in own if phrase and (owner := owners.setdefault(phrase, index)) != index]
        if earlier:
            other = Counter(earlier).most_common(1)[0][0]
            yield index, other, [phrase for phrase in dict.fromkeys(own) if phrase and phrase in phrases[other]]
