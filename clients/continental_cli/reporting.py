"""What `continental report` prints."""

from collections.abc import Sequence
from textwrap import wrap
from typing import Any

from continental_bots.analysis import FEWEST_DEALS, Comparison, Figures, Profile
from continental_bots.specs import BUILT_IN
from continental_cli.columns import in_columns
from continental_cli.failure import Failure
from continental_cli.narration import plain

MOST_ROWS = 20
# By figure: its column's heading, its format, and how a finding tells of it.
_FIGURES = {
    "points": ("points", ".1f", "it is caught with {} points a deal, against {}"),
    "never_down": ("never down", ".0%", "it never lays down in {} of the deals, against {}"),
    "turns_to_lay_down": ("turns to down", ".1f", "it takes {} turns to lay down, against {}"),
    "points_when_down": ("points if down", ".1f", "once down, it is caught with {} points, against {}"),
    "went_out": ("went out", ".0%", "it goes out in {} of the deals, against {}"),
    "claims_won": ("claims won", ".1f", "it wins {} claims a deal, against {}"),
    "claims_lost": ("lost", ".1f", "it loses {} claims a deal, against {}"),
}


def choose(profiles: Sequence[Profile], name: str | None) -> Profile:
    """The one of that name, or of which it is a part. With none, the one whose author is likeliest to be asking."""
    if name is None:
        played = [one for one in profiles if one.overall.deals] or profiles
        return min(played, key=lambda one: (one.is_house_bot, one.name in BUILT_IN, -one.games, one.wins / one.seats))
    wanted = name.strip().casefold()
    for found in (
        [one for one in profiles if one.name == name],
        [one for one in profiles if one.name.casefold() == wanted],
        [one for one in profiles if wanted in one.name.casefold()],
        [one for one in profiles if wanted.endswith(one.name.casefold())],  # a SPEC, which the arena shortens
    ):
        if len(found) == 1:
            return found[0]
    names = ", ".join(plain(one.name) for one in profiles[:MOST_ROWS])
    raise Failure(f"--name must pick out one of those who played these games: {names}")


def as_json(profile: Profile) -> dict[str, Any]:
    def figures(comparison: Comparison) -> dict[str, Any]:
        own, rivals = comparison.own._asdict(), comparison.rivals._asdict()
        return {"played": comparison.deals, "own": own, "rivals": rivals, "clear_gaps": comparison.clear_gaps}

    deals = [
        {"deal": deal, "contract": contract} | figures(one) for (deal, contract), one in sorted(profile.deals.items())
    ]
    return {
        "name": profile.name,
        "games": profile.games,
        "win_rate": profile.wins / profile.seats,
        "deals_left_out": profile.deals_left_out,
        "overall": figures(profile.overall),
        "deals": deals,
        "findings": findings(profile),
    }


def findings(profile: Profile) -> list[str]:
    """The deals in which the bot clearly loses, the dearest first, each with what else differs there."""
    parts = {f"In deal {deal} ({contract})": one for (deal, contract), one in profile.deals.items()}
    losing = {where: one for where, one in parts.items() if one.clear_gaps.get("points", 0) > 0}
    ordered = sorted(losing.items(), key=lambda item: -item[1].clear_gaps["points"] * item[1].deals)[:3]
    overall = [("Over all deals", profile.overall)] if len(parts) > 1 or not losing else []
    return [f"{where}, {told}." for where, one in ordered + overall if (told := _differences(one))]


def lines(games: int, profiles: Sequence[Profile], chosen: Profile) -> list[str]:
    headings = [heading for heading, _, _ in _FIGURES.values()]
    shown = sorted(profiles, key=lambda one: (one is not chosen, -one.games))[:MOST_ROWS]
    everyone = [
        [plain(one.name), f"{one.games:,}", f"{one.wins / one.seats:.1%}", *_cells(one.overall.own)]
        for one in profiles
        if one in shown
    ]
    by_deal = [["deal", "", *headings]]
    for (deal, contract), one in sorted(chosen.deals.items()):
        by_deal += [[f"{deal}: {contract}", "own", *_cells(one.own)], ["", "rivals", *_cells(one.rivals)]]
    name, left_out = plain(chosen.name), chosen.deals_left_out
    more = f" {len(profiles) - len(shown):,} who played fewer are not shown." * (len(shown) < len(profiles))
    return [
        *in_columns([["name", "games", "win rate", *headings], *everyone]),
        "",
        f"{games:,} game{'s' * (games != 1)}. Figures are means for one seat in one deal.{more}",
        "",
        f"{name}, beside its rivals in the same deals (--name chooses another):",
        *in_columns(by_deal),
        *[f"A house bot stood in for it in {left_out:,} deals, which are left out."] * bool(left_out),
        "",
        *(line for finding in findings(chosen) for line in wrap(finding, 120, subsequent_indent="  ")),
        *([] if findings(chosen) else [_nothing_found(chosen)]),
    ]


def _nothing_found(profile: Profile) -> str:
    if (deals := profile.overall.deals) < FEWEST_DEALS:
        return f"To tell where {plain(profile.name)} loses takes at least {FEWEST_DEALS} deals, and it played {deals}."
    return f"In these games, {plain(profile.name)} differs from its rivals by no more than chance."


def _differences(comparison: Comparison) -> str:
    own, rivals = (dict(zip(_FIGURES, _cells(side), strict=True)) for side in (comparison.own, comparison.rivals))
    return "; ".join(_FIGURES[name][2].format(own[name], rivals[name]) for name in comparison.clear_gaps)


def _cells(figures: Figures) -> list[str]:
    return ["-" if value is None else format(value, _FIGURES[name][1]) for name, value in figures._asdict().items()]
