"""Flow control by itself, on a clock that moves only when told to."""

import pytest

from continental_server.net.flow_control import TURN_FRAMES, FlowControl, Liveness, State
from continental_server.runtime.congestion import Congestion


class Address:
    """Its connections share a clock, and the one part of a budget that flow control uses."""

    def __init__(self):
        self.now, self.throttled_until = 100.0, 0.0

    def connect(self, congestion=None):
        return FlowControl(self, congestion or Congestion(1000), costly_seconds=0.003, clock=lambda: self.now)

    def command(self, flow, seconds):
        """Returns whether it was found costly."""
        flow.begin_turn()
        assert flow.admit()
        flow.begin_command()
        began, self.now = self.now, self.now + seconds
        costly = flow.charge_time(began)
        flow.end_command()
        return costly


@pytest.fixture
def address():
    return Address()


def turn(flow, each=lambda: None):
    """How many frames of an endless backlog one turn lets through."""
    flow.begin_turn()
    count = 0
    while flow.admit():
        count += 1
        each()
    return count


def test_a_backlog_is_taken_in_turns_with_no_delay_between_them(address):
    flow = address.connect()
    for _ in range(3):
        assert turn(flow) == TURN_FRAMES
        assert flow.wait_for_turn() == 0
        assert flow.state is State.WAITING
        assert flow.wait_for_turn() is None


def test_a_command_is_answered_before_the_next_is_taken(address):
    flow = address.connect()
    assert turn(flow, flow.begin_command) == 1
    assert (flow.state, flow.wait_for_turn(), turn(flow)) == (State.ANSWERING, None, 0)
    flow.end_command()
    assert flow.wait_for_turn() == 0
    assert turn(flow, flow.begin_command) == 1


@pytest.mark.parametrize(("seconds", "wait"), [(0.004, 0.016), (0.05, 0.2), (3, 0.25)])
def test_after_a_costly_command_the_next_one_waits(address, seconds, wait):
    flow = address.connect()
    assert address.command(flow, seconds)
    assert not flow.admit()
    assert flow.wait_for_turn() == pytest.approx(wait)
    address.now += wait - 0.001
    assert turn(flow) == 0
    address.now += 0.002
    assert turn(flow) == TURN_FRAMES


def test_after_a_cheap_command_the_next_one_does_not(address):
    flow = address.connect()
    assert not address.command(flow, 0.0029)
    assert flow.admit()


def test_costly_commands_of_one_address_add_up_and_spare_its_other_connections(address):
    first, second, innocent = (address.connect() for _ in range(3))
    address.command(first, 0.01)
    address.command(second, 0.01)
    assert second.wait_for_turn() == pytest.approx(0.04 - 0.01 + 0.04)
    assert turn(innocent) == TURN_FRAMES


def test_one_refusal_costs_no_wait(address):
    flow = address.connect()
    flow.throttle()
    assert turn(flow) == TURN_FRAMES


@pytest.mark.parametrize("connections", [1, 40])
def test_an_address_gets_5000_refusals_a_second_however_many_connections_it_has(address, connections):
    flows, refused = [address.connect() for _ in range(connections)], 0
    for _ in range(5000):
        refused += sum(turn(flow, flow.throttle) for flow in flows)
        address.now += 0.0002
    assert refused == pytest.approx(5000, rel=0.02)


def test_no_command_is_taken_while_the_socket_is_congested(address):
    congestion = Congestion(1000)
    flow = address.connect(congestion)
    congestion.begin(70_000)
    assert (turn(flow), flow.wait_for_turn()) == (0, None)
    congestion.end()
    assert flow.wait_for_turn() == 0


def test_nothing_reopens_a_closed_connection(address):
    flow = address.connect()
    flow.begin_command()
    flow.close()
    flow.end_command()
    assert (turn(flow), flow.wait_for_turn(), flow.state) == (0, None, State.CLOSED)


def test_what_is_added_to_each_congestion_is_limited():
    congestion = Congestion(1000)
    for _ in range(2):
        congestion.begin(5_000_000)
        assert [congestion.add(size) for size in (999, 1, 1)] == [True, True, False]
        congestion.end()


def test_a_reader_must_take_something_between_checks_whatever_is_added():
    congestion = Congestion(1000)
    congestion.begin(70_000)
    assert congestion.is_read(69_999)
    congestion.add(500)
    assert congestion.is_read(70_498)
    congestion.add(500)
    assert not congestion.is_read(70_998)


def test_silence_brings_a_ping_at_the_second_check_and_the_end_at_the_third():
    states = [Liveness.HEARD]
    for _ in range(4):
        states.append(states[-1].after_check())
    assert states[1:] == [Liveness.QUIET, Liveness.PINGED, Liveness.GONE, Liveness.GONE]
