from tests.faults.run import FaultRun


async def test_a_round_of_faults_at_each_site_leaves_nothing_lost_doubled_or_stuck(tmp_path):
    run = await FaultRun(seed=1, faults=1, tables=1).run(tmp_path)
    assert run.problems == []
    assert (
        len(run.faults) == 20
        and run.counts["contest_games"]
        and run.counts["games"] >= 9
        and run.counts["unattended_games"]
    )
