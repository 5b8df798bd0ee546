"""The admin commands about a club."""

from typing import Annotated

import typer

from continental_cli.admin.console import Console, YesOption, when
from continental_cli.failure import Failure


def invite(
    console: Console,
    admin: Annotated[bool, typer.Option("--admin", help="The link makes one admin, within an hour.")] = False,
    days: Annotated[
        int | None, typer.Option(min=1, max=365, metavar="N", help="How long it lasts. The default is 7.")
    ] = None,
) -> None:
    """Make a link that admits new members to the club, until it expires or is revoked."""
    from continental_server.app.admin import club

    if admin and days:
        raise Failure("an admin's link always lasts for an hour: leave out --days")
    made = console.run(club.invite, days, admin)
    use = "The first to use this link becomes an admin." if admin else "Whoever has this link can become a member."
    ending = f"It works until {when(made.expires_at)}, or until `continental admin revoke {made.invitation}`."
    console.show(made, made.link, use, ending)


def invitations(console: Console) -> None:
    """List the club's open invitations."""
    from continental_server.app.admin import club

    found = console.run(club.invitations)
    rows = [f"{one.invitation:18}{when(one.expires_at):18}{'one admin' if one.admin else 'members'}" for one in found]
    console.show(found, *([f"{'INVITATION':18}{'UNTIL':18}MAKES", *rows] if rows else ["No invitation is open."]))


def revoke(
    console: Console, invitation: Annotated[str, typer.Argument(metavar="INVITATION", help="Its id or its link.")]
) -> None:
    """Stop an invitation. Those who came by it stay."""
    from continental_server.app.admin import club

    console.run(club.revoke, invitation)
    console.show({"revoked": True}, "The invitation admits nobody now.")


def open_club(console: Console, yes: YesOption = False) -> None:
    """Let anybody in again, and see the club's public tables, its league and any game whose link they have.

    Its members, admins and seasons are kept, and the server is closed again whenever it is started with --club.
    """
    from continental_server.app.admin import club

    name = console.run(club.name)
    console.confirm(yes, lambda: f'Let anybody into "{name}"? Whoever comes will be a member if you close it again.')
    console.run(club.open_club)
    console.show({"opened": name}, f'"{name}" is open to anybody. Leave out --club, or the next start closes it again.')
