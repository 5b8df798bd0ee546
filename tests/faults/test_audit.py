"""The fault run is worth only as much as its audit notices."""

import math
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from tests.support.audit import audit, reading
from tests.support.deployments import socket_of
from tests.support.stubborn import Broken, Client, Game


async def test_the_audit_notices_a_history_that_differs_from_the_log(server):
    game = Game([server])
    game.think = 0
    client = (await game.play()).clients[0]
    history, answers, (move, reply) = client.history, client.answers, client.answers[0]
    forgeries = [
        ("gap", "history", history[:-1]),
        ("lost", "history", [*history, history[-1] | {"seq": len(history) + 1}]),
        ("lost", "history", [*history[:-1], history[-1] | {"at": 0}]),
        ("lost", "answers", [(move | {"prompt": 1}, reply)]),
        ("doubled", "answers", [*answers, next(answer for answer in answers if answer[1]["type"] == "update")]),
    ]
    async with reading(f"unix://{socket_of(server)}") as redis:
        assert (await audit(redis, game))["steps"] == len(history)
        for verdict, field, forged in forgeries:
            with patch.object(client, field, forged), pytest.raises(Broken, match=f"^{verdict}"):
                await audit(redis, game)


async def test_a_client_that_waits_for_the_others_to_leave_does_not_count_as_answering():
    client = Client([], 0, 0, None)
    client.absences.clear()
    await client.play(SimpleNamespace(leave_at=0))
    assert [(absence.forced, absence.end) for absence in client.absences] == [(False, math.inf)]
