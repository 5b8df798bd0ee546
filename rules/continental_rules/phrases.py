"""Reads a contract as people say it, such as "two sets and a run of 7"."""

import re
import unicodedata

from continental_rules.ruleset import USUAL_SIZES, MeldKind

KIND_WORDS: dict[str, MeldKind] = {"trio": "trio", "set": "trio", "straight": "straight", "run": "straight"}

_NUMBER_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen twenty"""
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS.split())}
_NUMBER = "|".join(["[0-9]{1,3}", *_NUMBERS])
_TERM = re.compile(
    rf"(?:(?P<count>{_NUMBER}|an?) ?)?(?P<kind>{'|'.join(KIND_WORDS)})(?P<plural>s)?"
    rf"(?: of (?P<size>{_NUMBER})(?: cards)?)?"
)
_SEPARATOR = re.compile(r"[,&+]|\band\b")


class BadPhrase(ValueError):
    """Part of a phrase names no melds. The message is that part."""


def read_phrase(phrase: str) -> list[tuple[int, MeldKind, int]]:
    """The count, kind and size of each term. Whether there can be such melds is not judged here."""
    plain = " ".join(unicodedata.normalize("NFKC", phrase).lower().split()).removesuffix(".")
    terms = []
    for text in filter(None, map(str.strip, _SEPARATOR.split(plain))):
        term = _TERM.fullmatch(text)
        if not term or (term["plural"] and not term["count"]):
            raise BadPhrase(text)
        kind = KIND_WORDS[term["kind"]]
        terms.append((_number(term["count"], 1), kind, _number(term["size"], USUAL_SIZES[kind])))
    return terms


def _number(word: str | None, otherwise: int) -> int:
    return int(word) if word and word.isdigit() else _NUMBERS.get(word or "", otherwise)
