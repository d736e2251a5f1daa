"""What stays in sight under the prompt: the connection, your characters, the turn, questions."""

from collections.abc import Collection, Iterator, Sequence

from rich.text import Text

from tabletale.client import Ask, View
from tabletale.client.terminal.asks import reminder
from tabletale.client.terminal.prose import drawn
from tabletale.client.terminal.sheets import glance, health
from tabletale.client.terminal.text import joined, text
from tabletale.client.views import is_my_turn, moves, my_questions, own_characters, whose_turn

_MOST_LINES = 3
"""Of characters, of the turn order, and of questions."""
_FIRST_MOVES = ("attack", "do", "auto", "cast", "special", "use", "end_turn")
"""Where they are on offer, these lead, so that a narrow screen keeps them."""


def toolbar(
    view: View, status: str, online: Collection[str], width: int, asks: Sequence[Ask] = ()
) -> list[Text]:
    lines = [_heading(view, status, online, width), *_pinned(view), *_characters(view)]
    if asks:
        lines.append(reminder(asks))
    if clocks := view.get("clocks"):
        lines.append(joined(map(clock, clocks.values()), "  "))
    if "combat" in view:
        lines += [*_turn_order(view, width)[:_MOST_LINES], *_turn(view)]
    lines += list(_questions(view))[:_MOST_LINES]
    for line in lines:
        line.truncate(width, overflow="ellipsis")
    return lines


def clock(shown: View) -> Text:
    hidden = " (hidden)" * shown.get("hidden", False)
    return text(shown["name"], (hidden, "dim"), " ", (f"{shown['now']}/{shown['max']}", "yellow"))


def _turn_order(view: View, width: int) -> list[Text]:
    """Starts at whoever is up, so that a narrow screen cuts off those who act last."""
    combat, up = view["combat"], whose_turn(view)
    order = list(combat["order"])
    start = order.index(up) if up in order else 0
    label = f"Round {combat['round']} " if combat["round"] else "Surprise "
    label = "Spotlight " if "spotlight" in combat else label
    lines = [text((label, "yellow"))]
    for id in order[start:] + order[:start]:
        each = view["characters"][id]
        arrow, style = ((" ▶ ", "green"), "bold") if id == up else ((" › ", "dim"), "")
        fighter = text(arrow, (each["name"], style), " ", health(each))
        if lines[-1].cell_len + fighter.cell_len > width and lines[-1].cell_len > len(label):
            lines.append(text(" " * len(label)))
        lines[-1].append_text(fighter)
    return lines


def _heading(view: View, status: str, online: Collection[str], width: int) -> Text:
    if status == "connected":
        state = text(f"{len(online)} online", style="green")
    else:
        state = text(f"{status}… what you type will wait", style="bold red")
    names = (view["you"]["name"], "bold"), view["session"]["title"]
    line = text(("── ", "dim"), joined([state, *names], " · "), " ")
    return text(line, ("─" * (width - line.cell_len), "dim"))


def _pinned(view: View) -> Iterator[Text]:
    if "ended" in view["evening"]:
        yield text((" Between evenings ", "bold reverse"))
    if "pause" in view:
        yield text((" Paused ", "bold reverse red"), " ", view["pause"].get("reason", ""))
    if "scene" in view:
        yield text(joined(filter(None, drawn(view["scene"]["nodes"])), " "), style="italic")


def _characters(view: View) -> Iterator[Text]:
    own = list(own_characters(view).values())
    living = [each for each in own if not each.get("dead")]
    yield from map(glance, (living or own)[:_MOST_LINES])
    if not living and view["you"]["role"] == "player":
        yield text("You need a character: type heroes, then pick one; or help create.", style="dim")


def _turn(view: View) -> Iterator[Text]:
    up = whose_turn(view)
    if up is None or not is_my_turn(view):
        return
    actions = view["combat"]["turn"]["actions"]
    left = f"{actions} action{'' if actions == 1 else 's'}"
    name = view["characters"][up]["name"]
    words = (
        f"Your moment: {name}" if "spotlight" in view["combat"] else f"Your turn: {name}, {left}"
    )
    call = (f" {words} ", "bold reverse green")
    offered = moves(view, up)
    ranked = dict.fromkeys([*(move for move in _FIRST_MOVES if move in offered), *offered])
    yield text(call, "  ", joined(move.replace("_", " ") for move in ranked))


def _questions(view: View) -> Iterator[Text]:
    mine, is_gm = my_questions(view), view["you"]["role"] == "gm"
    if is_gm:
        mine = {id: each for id, each in mine.items() if not _has_a_player(view, each["of"])}
    for question in mine.values():
        answers = question["answers"]
        lines = answers if set(answers) <= {"yes", "no"} else [f"answer {a}" for a in answers]
        call = (f" {' / '.join(lines)} ", "bold reverse yellow")
        yield text(call, " ", question["name"], ": ", question["prompt"].replace("\n", " "))
    others = [each["name"] for id, each in view.get("questions", {}).items() if id not in mine]
    if others:
        hint = ("  (waiting, answer for NAME, answer all, cancel all)" if is_gm else "", "dim")
        names = joined(dict.fromkeys(others))
        yield text("Waiting for an answer from ", names, hint, style="yellow")


def _has_a_player(view: View, id: str) -> bool:
    """Whether this is a player's seat, or a character that a player plays."""
    seat = view["characters"].get(id, {}).get("seat", id)
    return seat in view["seats"] and view["seats"][seat]["role"] == "player"
