"""A PettingZoo environment, which needs the extra `learn`: see docs/learning.md."""

try:
    from continental_bots.learning.environment import ContinentalEnv, env
except ModuleNotFoundError as missing:
    missing.add_note("The environment needs the extra `learn`: in a checkout, run pip install '.[learn]'")
    raise

__all__ = ["ContinentalEnv", "env"]
