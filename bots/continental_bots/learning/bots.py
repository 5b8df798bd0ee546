"""Turns a trained policy into a bot."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from continental_bots.bot import Policy
from continental_bots.core.actions import Actions
from continental_bots.core.loading import load_prompt, load_view
from continental_bots.learning.observations import Observations
from continental_bots.learning.observing import observe
from continental_bots.strategy.answering import improved
from continental_bots.view import BotView
from continental_protocol.commands import Move
from continental_protocol.frames import Prompt

_layout = lru_cache(maxsize=8)(Observations)


def as_bot(
    policy: Callable[[NDArray[np.float32], NDArray[np.bool_]], ArrayLike], *, memory: bool = False, hints: bool = False
) -> Policy:
    """A bot for the arena or a server, from a function that gives actions for observations and masks.

    The function gets a batch of one, with the parts that `memory` and `hints` ask for, as from `BatchedEnv`. The
    spaces depend on the rules, so the bot can play only where they are those of its training.
    """

    def bot(view: BotView, prompt: Prompt) -> Move:
        vectors, masks, listed = encode(view, prompt, memory, hints)
        action = np.asarray(policy(vectors, masks)).tolist()
        action = action[0] if isinstance(action, list) and len(action) == 1 else action
        if not isinstance(action, int) or action not in listed:
            raise ValueError(f"the policy gave {action!r:.80} as its action; the mask allows {sorted(listed)}")
        return improved(listed[action], view._look(), view.seat)

    return bot


def encode(
    view: BotView, prompt: Prompt, memory: bool, hints: bool
) -> tuple[NDArray[np.float32], NDArray[np.bool_], dict[int, Move]]:
    """A decision as a batch of one observation and one mask, with the move for each action."""
    game = load_view(view._look(), view.seat)
    listed = load_prompt(game, view._look(), prompt)
    layout = _layout(view.rules, memory, hints)
    vectors: Any = np.zeros((1, layout.size), np.float32)
    masks = np.zeros((1, Actions(view.rules).count), np.bool_)
    observe(game, vectors[0], *layout.optional_starts)
    masks[0, list(listed)] = True
    return vectors, masks, listed
