"""Each game's own random numbers, so that a copy of a game goes on as the original would."""

from continental_bots.core.state import Game
from continental_rules.search.records import compilable

# Marsaglia's multiply-with-carry, whose steps stay within 63 bits. Its period is MULTIPLIER * 2**31 - 1.
MULTIPLIER = 2051013963
SEEDS = MULTIPLIER << 31  # `Game.chance` starts above 0 and below this


@compilable
def random_below(game: Game, limit: int) -> int:
    game.chance = MULTIPLIER * (game.chance & 0xFFFFFFFF) + (game.chance >> 32)
    return (game.chance & 0xFFFFFFFF) * limit >> 32


@compilable
def shuffle_stock(game: Game, start: int) -> None:
    """Leaves the bottom `start` cards where they are."""
    stock = game.stock
    for last in range(start + 1, game.stock_size):
        other = start + random_below(game, last - start + 1)
        stock[last], stock[other] = stock[other], stock[last]
