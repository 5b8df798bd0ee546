"""What an operator does to a club from the shell."""

from contextlib import suppress

from msgspec import Struct

from continental_protocol.errors import Refused
from continental_server.app.admin.access import Admin, AdminError
from continental_server.club.invitations import Invitations, id_of
from continental_server.store.club import About, LogEntry


class InvitationLink(Struct):
    """A new invitation. `invitation` is its id."""

    link: str
    invitation: str
    expires_at: int
    admin: bool


class OpenInvitation(Struct):
    """An invitation in a list."""

    invitation: str
    expires_at: int
    admin: bool


async def invite(admin: Admin, days: int | None, as_admin: bool) -> InvitationLink:
    about = await _club(admin)
    made = await Invitations(admin.storage).make(None, days, as_admin)
    return InvitationLink(f"{about.url}/#invite={made.code}", made.invitation, made.expires_at, as_admin)


async def invitations(admin: Admin) -> list[OpenInvitation]:
    found = await Invitations(admin.storage).open()
    rows = [OpenInvitation(key, one.expires_at, one.admin) for key, one in found.items()]
    return sorted(rows, key=lambda row: row.expires_at)


async def revoke(admin: Admin, text: str) -> None:
    """Takes an invitation's id, code or link."""
    invitations = Invitations(admin.storage)
    with suppress(Refused):  # it is no code
        if await invitations.revoke(None, text.strip().lower()) or await invitations.revoke(None, id_of(text)):
            return
    raise AdminError("no open invitation has that id or link: `continental admin invitations` lists them")


async def name(admin: Admin) -> str:
    return (await _club(admin)).name


async def open_club(admin: Admin) -> None:
    await admin.storage.club.log(LogEntry("open", None))
    await admin.storage.club.revoke_invitations()
    await admin.storage.club.change(name="")


async def _club(admin: Admin) -> About:
    if not (about := await admin.storage.club.read()).name:
        raise AdminError('this server is no club, and anybody may come in: start it with --club "NAME"')
    return about
