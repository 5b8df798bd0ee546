"""The links by which people come into a club."""

from continental_protocol.errors import Code, Refused
from continental_protocol.frames import Invited
from continental_server.store.club import Invitation, LogEntry
from continental_server.store.profiles import hash_of
from continental_server.store.spelling import CODE_LENGTH, new_spelling, read_spelling, show_spelling
from continental_server.store.storage import Storage

USUAL_DAYS = 7
ADMIN_MS = 60 * 60_000
MOST_OPEN = 100
ID_LENGTH = 16

_DAY_MS = 24 * 60 * 60_000


def bad_invitation() -> Refused:
    message = "this invitation is mistyped, or has expired or been revoked: ask one of the club's admins for a new one"
    return Refused(Code.NOT_ALLOWED, message, cause="bad_invitation")


def read_code(typed: str) -> str:
    """Takes a code as people type it, or its whole link."""
    try:
        return read_spelling(typed.rpartition("invite=")[2])
    except Refused:
        raise bad_invitation() from None


class Invitations:
    """Only a code's hash is stored, and the start of that is the invitation's id."""

    def __init__(self, storage: Storage) -> None:
        self._club = storage.club
        self._now = storage.redis.now

    async def make(self, by: str | None, days: int | None, admin: bool = False) -> Invited:
        if len(await self.open()) >= MOST_OPEN:
            raise Refused(Code.NOT_ALLOWED, f"there are {MOST_OPEN} open invitations, which is the most: revoke one")
        code, expires_at = new_spelling(CODE_LENGTH), self._now()
        expires_at += ADMIN_MS if admin else (days or USUAL_DAYS) * _DAY_MS
        await self._club.log(LogEntry("invite_admin" if admin else "invite", by))
        await self._club.invitations.put(id_of(code), Invitation(hash_of(code), expires_at, by, admin))
        return Invited(id_of(code), show_spelling(code), expires_at)

    async def open(self) -> dict[str, Invitation]:
        """By id."""
        return await self._club.invitations.current(lambda invitation: invitation.expires_at <= self._now())

    async def find(self, code: str) -> Invitation:
        found = await self._club.invitations.get(id_of(code))
        if not found or found.code_hash != hash_of(code) or found.expires_at <= self._now():
            raise bad_invitation()
        return found

    async def use(self, code: str, invitation: Invitation) -> str:
        """Gives its id. An admin's works once."""
        if invitation.admin and not await self._club.invitations.remove(id_of(code)):
            raise bad_invitation()
        return id_of(code)

    async def revoke(self, by: str | None, invitation_id: str) -> bool:
        if revoked := await self._club.invitations.remove(invitation_id):
            await self._club.log(LogEntry("revoke", by))
        return revoked


def id_of(typed: str) -> str:
    return hash_of(read_code(typed))[:ID_LENGTH]
