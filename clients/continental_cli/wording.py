"""Each game's own words. Our sentences are written in Continental's, and Shanghai and Liverpool have others."""

import re

from continental_rules.ruleset import RuleSet

_GAMES_WITH_SETS = ("shanghai", "liverpool")
_WORDS = {
    "trio": "set",
    "straight": "run",
    "claim": "buy",
    "Claim": "Buy",
    'ask "May I?" for': "ask to buy",
    'asks "May I?" for': "asks to buy",
    'Ask "May I?" for': "Ask to buy",
    "May I?": "Buy?",
    "May I": "buying",
}
_ANY_WORD = re.compile(rf"\b(?:{'|'.join(map(re.escape, _WORDS))})(?=s?(?!\w))")


def own_words(sentence: object, rules: RuleSet | None) -> str:
    """A contract, or a sentence that holds no player's text, as the table's game says it."""
    if rules and rules.preset.startswith(_GAMES_WITH_SETS):
        return _ANY_WORD.sub(lambda word: _WORDS[word[0]], str(sentence))
    return str(sentence)
