"""Works through the league's agenda."""

import asyncio

from continental_server.league.chores import or_later, rest
from continental_server.league.match_runner import MatchRunner
from continental_server.league.tournament_runner import TournamentRunner
from continental_server.store.league.agenda import Agenda, Due, Job

# A node does the jobs that it has added at once. It looks this often for those of other nodes.
POLL_SECONDS = 2
# Few, since their replies come together and each then holds up the loop for a part of a millisecond.
JOBS_AT_ONCE = 12


class JobWorker:
    """Every node runs one. A job that fails, or whose node dies, falls due again when its lease ends."""

    def __init__(self, agenda: Agenda, matches: MatchRunner, rounds: TournamentRunner) -> None:
        self._agenda = agenda
        self._matches = matches
        self._rounds = rounds
        self._busy = 0

    async def keep_working(self) -> None:
        async with asyncio.TaskGroup() as jobs:
            while True:
                seconds: float = POLL_SECONDS
                with or_later():
                    if self._busy < JOBS_AT_ONCE:
                        due = await self._agenda.claim(JOBS_AT_ONCE - self._busy)
                        self._busy += len(due.jobs)
                        for job in due.jobs:
                            jobs.create_task(self._do(job, due))
                        if due.next_at is not None:
                            seconds = min(seconds, (due.next_at - self._agenda.now()) / 1000)
                await rest(seconds, unless=self._agenda.changed)

    async def _do(self, job: Job, due: Due) -> None:
        with or_later():
            if job.kind == "match":
                delay_ms = await self._matches.attend(job.id, due.node_failed)
            else:
                delay_ms = await self._rounds.attend(job.id)
            await self._agenda.release(job, due.until, delay_ms)
        self._busy -= 1
        self._agenda.changed.set()
