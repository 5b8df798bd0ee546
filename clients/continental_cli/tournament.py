"""`continental tournament`: making, running and following a tournament."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated

import typer

from continental_cli import connecting
from continental_cli.connecting import LevelOption, RulesOption, ServerOption
from continental_cli.failure import Failure
from continental_cli.rules_option import load_rules
from continental_protocol.commands import MAX_ROUNDS

if TYPE_CHECKING:
    from continental_client import Address, Client

LinkArgument = Annotated[str, typer.Argument(metavar="LINK", help="The tournament's link, or its id.")]

app = typer.Typer(help="Hold a tournament for people, bots or both.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def create(
    name: Annotated[str, typer.Argument(metavar="NAME", help="What the entrants see it called.")],
    rounds: Annotated[int, typer.Option(min=1, max=MAX_ROUNDS, metavar="N", help="How many games each entrant plays.")],
    server: ServerOption = None,
    rules: RulesOption = None,
    level: LevelOption = "normal",
) -> None:
    """Make a tournament, and print the link for its entrants."""
    from continental_cli.members import as_guest
    from continental_cli.system import command_line
    from continental_cli.tokens import TokenStore

    address, options = connecting.locate(None, server), load_rules(rules)

    async def make() -> None:
        async with as_guest(address.server, "Organiser", patience=30) as client:
            tournament_id = await client.create_tournament(name, rounds=rounds, rules=options or None, level=level)
            kept, link = TokenStore(address.server), client.link_to("tournament", tournament_id)
            kept.keep("organiser", parse_link(tournament_id).tournament, client.token)
            typer.echo(link)
            start_it = command_line(["continental", "tournament", "start", link])
            typer.echo(f"Give that link to the entrants. When all have entered:\n  {start_it}", err=True)
            typer.echo(f"The organiser's token is in {kept.path}", err=True)

    connecting.run(make())


@app.command()
def start(link: LinkArgument, server: ServerOption = None) -> None:
    """Close the entries, and start the first round."""
    _as_organiser(link, server, lambda client: client.start_tournament(link))
    typer.echo("The tournament has started, and runs to its end by itself.")


@app.command()
def remove(
    link: LinkArgument, handle: Annotated[str, typer.Argument(metavar="HANDLE")], server: ServerOption = None
) -> None:
    """Take an entrant out, for good."""
    _as_organiser(link, server, lambda client: client.remove_entrant(link, handle))
    typer.echo("The entrant is removed.")


@app.command()
def resume(link: LinkArgument, server: ServerOption = None) -> None:
    """Go on without the entrants whom an outage cut off. They forfeit the games that they miss."""
    _as_organiser(link, server, lambda client: client.resume_tournament(link))
    typer.echo("The tournament waits for nobody now.")


@app.command()
def end(link: LinkArgument, server: ServerOption = None) -> None:
    """Draw no more rounds. Games in play still count."""
    _as_organiser(link, server, lambda client: client.end_tournament(link))
    typer.echo("No more rounds will be drawn.")


@app.command()
def standings(
    link: LinkArgument,
    server: ServerOption = None,
    json: Annotated[bool, typer.Option("--json", help="Print JSON, with every round's tables.")] = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
) -> None:
    """Show the standings as they are now."""
    from json import dumps

    import msgspec

    from continental_cli.members import pages_of
    from continental_cli.standings import standings_lines

    if json and csv:
        raise Failure("choose one of --json and --csv")

    async def show() -> None:
        pages = await pages_of((await find_tournament(link, server)).server)
        if csv:
            typer.echo(await pages.standings_csv(link), nl=False)
        else:
            found = await (pages.all_rounds if json else pages.standings)(link)
            typer.echo(dumps(msgspec.to_builtins(found)) if json else "\n".join(standings_lines(found)))

    connecting.run(show())


async def find_tournament(link: str, server: str | None, otherwise: str | None = None) -> "Address":
    """A named `server` that has the tournament comes before the link's own, which may be a node that is down."""
    from continental_cli.members import pages_of
    from continental_client import Address, ClientError, Refused

    named, linked = connecting.locate(None, server).server, parse_link(link, server)
    if (fallback := otherwise or linked.server) != named and server:
        try:
            await (await pages_of(named)).standings(linked.tournament)
        except (ClientError, Refused):
            pass
        else:
            fallback = named
    return Address(fallback, tournament=linked.tournament)


def parse_link(link: str, server: str | None = None) -> "Address":
    from continental_client import DEFAULT_SERVER, Address, BadAddress

    try:
        return Address.of_tournament(link, server or DEFAULT_SERVER)
    except BadAddress as error:
        raise Failure(str(error)) from None


def _as_organiser(link: str, server: str | None, deed: Callable[["Client"], Awaitable[None]]) -> None:
    """The token never goes to the link's server, which anybody could have written."""
    from continental_cli.tokens import TokenStore
    from continental_client import connect

    linked = parse_link(link)
    kept = TokenStore(linked.server)
    if not (found := kept.find("organiser", linked.tournament)):
        raise Failure(f"only its organiser can do that, and {kept.path} has no token for this tournament")
    made_on, token = found[0].server, found[0].secret

    async def do() -> None:
        address = await find_tournament(link, server, otherwise=made_on)
        async with connect(address.server, token=token, patience=30) as client:
            await deed(client)

    connecting.run(do())
