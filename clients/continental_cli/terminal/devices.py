"""What the `continental player` commands do and print."""

import sys
import time
from contextlib import suppress

import typer

from continental_cli.failure import Failure
from continental_cli.narration import plain
from continental_cli.qr_code import qr_lines
from continental_cli.system import command_line
from continental_cli.terminal.players import Players, device_label, remembered
from continental_client import Address, Client, Refused, connect
from continental_protocol.frames import DeviceRow

DEVICES_HEADING = f"{'DEVICE':14}{'LINKED':18}{'LAST USED':18}LABEL"


async def show(client: Client) -> None:
    found = await client.list_devices()
    made_at = found.recovery_key_at
    key = f"Your recovery key was made at {_when(made_at)}." if made_at else "You have no recovery key."
    _say(f'You are "{client.name}", player {client.player}, on {client.address.server}.', key)
    if others := Players(client.address.server).names_besides(client.token):
        _say(f"--name chooses another of your players there: {', '.join(others)}.")
    _say("", DEVICES_HEADING, *map(device_line, found.devices))


async def rename(client: Client, name: str) -> None:
    await client.rename(name)
    Players(client.address.server).adopt(client.name, client.token)
    _say(f'You are now "{client.name}".')


async def link(client: Client) -> None:
    """The link alone goes to standard output."""
    issued = await client.link_device()
    _say(url := client.link_for_code(issued.code))
    if sys.stdout.isatty() and not Address.parse(url).is_local:
        typer.echo("\n".join(qr_lines(url)))
    advice = "Open it in a browser, or give it to `continental player sign-in`"
    _say(f"{advice}. It works once, until {_when(issued.expires_at)}, and whoever uses it becomes you.", err=True)


async def join(address: Address, name: str | None) -> None:
    """Safe to repeat."""
    Players(address.server).check_writable()  # before an admin's invitation is used up
    async with remembered(address, name) as client:
        command = command_line(["continental", "play", "--server", address.server])
        _say(f'You are "{client.name}" at {client.club or address.server}. To play:', f"  {command}")


async def sign_in(address: Address, code: str) -> None:
    players = Players(address.server)
    players.check_writable()  # before the code is used up
    if not (client := await _already_held(address, players, code)):
        async with connect(address.server, code=code, device=device_label()) as client:
            pass
    local_name = players.adopt(client.name, client.token)
    command = command_line(["continental", "play", "--server", address.server, "--name", local_name])
    _say(f'You are now "{client.name}" on {address.server}. To play:', f"  {command}")


async def sign_out(client: Client, device: str) -> None:
    found = await client.list_devices()
    if not (row := next((row for row in found.devices if row.device == device), None)):
        raise Failure("you have no device with that id: `continental player show` lists them")
    if len(found.devices) == 1 and not found.recovery_key_at:
        raise Failure("that is your only way to be this player: first run `continental player recovery-key`")
    await client.sign_out(device)
    if row.current:
        Players(client.address.server).forget(client.token)
    _say(f"Signed out {row.label or device}.")


async def recovery_key(client: Client, replace: bool) -> None:
    """The key alone goes to standard output."""
    if not replace and (await client.list_devices()).recovery_key_at:
        raise Failure("you have a recovery key, and it cannot be shown again: --replace voids it and makes another")
    _say(await client.new_recovery_key())
    _say("Keep it safe: it is shown only now, and whoever has it can be you.", err=True)


def device_line(row: DeviceRow) -> str:
    label = f"{row.label or 'Unnamed'} (this one)" if row.current else row.label or "Unnamed"
    return f"{row.device:14}{_when(row.linked_at):18}{_when(row.used_at):18}{label}"


async def _already_held(address: Address, players: Players, code: str) -> Client | None:
    """A client, now closed, of the code's player if this machine has them, so that it does not become two devices."""
    for token in players.secrets("player"):
        with suppress(Refused):  # a token that is void; a wrong code is refused again when it is used
            async with connect(address.server, token=token, patience=0) as client:
                if (await client.inspect_code(code)).player == client.player:
                    return client
    return None


def _when(milliseconds: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(milliseconds / 1000))


def _say(*lines: str, err: bool = False) -> None:
    for line in lines:
        typer.echo(plain(line).rstrip(), err=err)
