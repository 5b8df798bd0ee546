from tests.faults.run import FaultRun


async def test_every_kind_of_fault_leaves_nothing_lost_doubled_or_stuck(tmp_path):
    run = await FaultRun(seed=1, faults=9, games=6, tables=6).run(tmp_path)
    assert run.problems == []
    assert len(run.faults) == 9 and run.counts["games"] >= 6
