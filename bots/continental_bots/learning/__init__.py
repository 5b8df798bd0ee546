"""Environments for reinforcement learning, which need the extra `learn`: see docs/bots/learning.md."""

try:
    import gymnasium

    from continental_bots.learning.batched import Batch, BatchedEnv
    from continental_bots.learning.bots import as_bot
    from continental_bots.learning.environment import ContinentalEnv, env
    from continental_bots.learning.one_seat import OneSeatEnv, VectorEnv
    from continental_bots.learning.recorded import Dataset, from_records
except ModuleNotFoundError as missing:
    missing.add_note("The environments need the extra `learn`: in a checkout, run pip install '.[learn]'")
    raise

__all__ = [
    "Batch",
    "BatchedEnv",
    "ContinentalEnv",
    "Dataset",
    "OneSeatEnv",
    "VectorEnv",
    "as_bot",
    "env",
    "from_records",
]

gymnasium.register("Continental-v0", f"{__name__}:OneSeatEnv", vector_entry_point=f"{__name__}:VectorEnv")
