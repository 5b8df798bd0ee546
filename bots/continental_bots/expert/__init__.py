"""The house bot `expert`: a network's corrections to the judgement of `strong`. See docs/bots/expert.md."""

from continental_bots.expert.judgement import Choice, best_move, disagreement, rank_moves

__all__ = ["Choice", "best_move", "disagreement", "rank_moves"]
