"""A club, which is a server that only its members can use: its page, and what its admins do."""

import re
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from continental_protocol.messages.base import Command, Frame, Ok
from continental_protocol.messages.tables import RuleOptions
from continental_protocol.text import check_text, clean_name
from continental_protocol.values import TypedCode
from continental_rules.ruleset import RuleSet

MAX_NOTICE = 1000

_Id: TypeAlias = Annotated[str, Meta(pattern="^[0-9a-f]{16}$", max_length=16)]

AdminAction: TypeAlias = Literal[
    "close", "open", "invite", "invite_admin", "revoke", "rename", "ban", "unban", "appoint", "dismiss", "notice",
    "rules", "hide_league", "show_league", "season", "let_back", "decline",
]  # fmt: skip
"""What an admin, or the operator, has done."""


class MemberReturned(Frame):
    """An admin has let a new device be a member, and so see their cards. Show this to the user.

    Every connected member is told. Those at a table where the member sits are told again, also when they come later.
    """

    pushed = True

    name: str
    """The member's name."""
    admin: str
    """The admin's name. It is empty if they have since been erased."""
    at: int
    """When it was done."""
    table: str | None = None
    """The table at which this is told, if it is."""


class Club(Frame):
    """The club's page. The tables that members can join are those of `list_tables`."""

    name: str
    """The club's name."""
    notice: str
    """What the admins have to say, as lines of plain text. It may be empty."""
    league_hidden: bool
    """Whether the admins want clients to leave the league out."""
    online: list[str]
    """The names of the members who are connected."""
    admins: list[str]
    """The admins' names."""
    returns: list[MemberReturned]
    """Who was let back on a new device in the last 30 days, the latest first."""
    admin: bool
    """Whether you are an admin."""
    waiting: int
    """For an admin, how many devices are waiting to be let back. Otherwise 0."""
    rules: RuleSet | None = None
    """The club's own rules, if it has any. A table or tournament that is made without `rules` gets them."""


class ShowClub(Command):
    """Asks for the club's page. A server that is no club answers `not_found`."""

    replies = (Club,)


class ClubChanged(Frame):
    """An admin has changed something, or has something new to answer. Ask for what you show again."""

    pushed = True


class BecomeAdmin(Command):
    """Makes you an admin, if you have the operator's link and are a member already. It is safe to repeat."""

    replies = (Ok,)

    invitation: TypedCode
    """The code from `continental admin invite --admin`, or its link."""


class AdminCommand(Command):
    """A command that only a club's admin may send. Anybody else gets `not_allowed`."""


class MemberRow(Struct):
    """A member, as admins see them."""

    player: str
    """The player's id."""
    name: str
    """Their name."""
    since: int
    """When they became a member."""
    invitation: str | None
    """The id of the invitation by which they came. Null if they were a player before the club was closed."""
    seen_at: int | None
    """When they were last connected."""
    admin: bool
    """Whether they are an admin."""
    banned: bool
    """Whether they are banned."""


class InvitationRow(Struct):
    """An invitation that still admits new members."""

    invitation: str
    """Its id, which admits nobody."""
    by: str | None
    """The name of the admin who made it, or null for the operator."""
    expires_at: int
    """When it stops working."""
    admin: bool
    """Whether it makes one admin."""
    admitted: int
    """How many members have come by it."""


class ReturnRow(Struct):
    """A device that asks to be a member who has lost theirs."""

    request: str
    """Its id, for `answer_return`."""
    name: str
    """The member's name."""
    number: str
    """Four digits that the device shows. Anybody with an invitation can ask, so have the member read them to you."""
    at: int
    """When it asked."""


class ClubAdmin(Frame):
    """What the admins look after. It holds no cards."""

    members: list[MemberRow]
    """All members, by name."""
    invitations: list[InvitationRow]
    """The open invitations, the last to expire first."""
    returns: list[ReturnRow]
    """The devices that are waiting, the oldest first."""
    backup_at: int | None = None
    """When the server made its newest backup, if it has made one."""


class ShowAdmin(AdminCommand):
    """Asks for the members, the invitations and the devices that wait."""

    replies = (ClubAdmin,)


class AdminLogRow(Struct):
    """One thing that was done."""

    at: int
    """When."""
    action: AdminAction
    """What."""
    admin: str | None
    """The name of the admin who did it, or null for the operator. An erased member's name is empty."""
    member: str | None
    """The present name of the member to whom it was done, if it was done to one."""


class AdminLog(Frame):
    """A page of what the admins have done."""

    rows: list[AdminLogRow]
    """At most 50, the latest first."""
    next: str | None = None
    """The `cursor` of the next page. Absent on the last page."""


class ListAdminLog(AdminCommand):
    """Asks what the admins have done."""

    replies = (AdminLog,)

    cursor: Annotated[str, Meta(pattern="^[1-9][0-9]{0,14}-[0-9]{1,9}$(?!\\n)")] | None = None
    """The `next` of the page before. Leave it out for the first page."""


class Invited(Frame):
    """A new invitation. Its code is shown only this once."""

    invitation: str
    """Its id, for `revoke_invitation`."""
    code: str
    """It admits many, as the `invitation` of `hello`. As a link it is `SERVER/#invite=CODE`."""
    expires_at: int
    """When it stops working."""


class Invite(AdminCommand):
    """Makes an invitation for new members."""

    replies = (Invited,)

    days: Annotated[int, Meta(ge=1, le=365)] | None = None
    """How long it lasts. The default is 7."""


class RevokeInvitation(AdminCommand):
    """Stops an invitation. Those who came by it stay. It is safe to repeat."""

    replies = (Ok,)

    invitation: _Id
    """Its id."""


class RenameMember(AdminCommand):
    """Changes a member's name."""

    replies = (Ok,)

    player: _Id
    """The member's id."""
    name: str
    """The new name, which no other member has."""

    def __post_init__(self) -> None:
        self.name = clean_name(self.name)


class BanMember(AdminCommand):
    """Shuts another member out, gives up their seats, and revokes every open invitation, since they may know it."""

    replies = (Ok,)

    player: _Id
    """The member's id."""
    on: bool | None = None
    """False lets them in again."""


class AppointAdmin(AdminCommand):
    """Makes another member an admin."""

    replies = (Ok,)

    player: _Id
    """The member's id."""
    on: bool | None = None
    """False makes them an ordinary member again."""


class ChangeClub(AdminCommand):
    """Changes the club's page. What is left out stays as it is."""

    replies = (Ok,)

    notice: str | None = None
    """At most 1,000 characters, which may have line breaks and links."""
    rules: RuleOptions | None = None
    """The club's own rules, as for `create_table`."""
    league_hidden: bool | None = None
    """Whether clients should leave the league out."""

    def __post_init__(self) -> None:
        if self.notice is not None:
            self.notice = re.sub(r"\r\n?|[\u2028\u2029]", "\n", self.notice).replace("\t", " ").strip()
            check_text(self.notice.replace("\n", ""), "notice")
            if len(self.notice) > MAX_NOTICE:
                raise ValueError(f"`notice` may have {MAX_NOTICE} characters, and has {len(self.notice)}")


class StartSeason(AdminCommand):
    """Starts new standings, for the games that end from now on. It is safe to repeat."""

    replies = (Ok,)

    name: str
    """1 to 32 characters, such as "Winter 2027", which no earlier season has."""

    def __post_init__(self) -> None:
        self.name = clean_name(self.name)


class AnswerReturn(AdminCommand):
    """Lets a waiting device be the member whom it named, or declines. All members are told if it is let in.

    That is refused, with the cause `contest`, while the member is in a ladder or tournament game.
    """

    replies = (Ok,)

    request: _Id
    """The request's id."""
    approve: bool
    """Whether to let it in."""


ClubCommand: TypeAlias = (
    ShowClub | BecomeAdmin | ShowAdmin | ListAdminLog | Invite | RevokeInvitation | RenameMember | BanMember
    | AppointAdmin | ChangeClub | StartSeason | AnswerReturn
)  # fmt: skip
ClubFrame: TypeAlias = Club | ClubChanged | MemberReturned | ClubAdmin | AdminLog | Invited
