"""Buttons, menus and forms as Discord's components, and their ids."""

from collections.abc import Iterator, Sequence

import discord
from discord import ui

from bot.cards.card import Action, Box, Button, ControlRow, Form, Menu, Pick
from bot.delivery.markdown import fit
from bot.rules.refusal import Choice

ID_PATTERN = r"[a-z_]+(?::\d+)*"
_ROW = 5


def custom_id(action: Action) -> str:
    return ":".join([action.id, *(str(int(each)) for each in vars(action).values())])


def parse_custom_id(text: str) -> tuple[str, list[int]]:
    """Return the id and fields of the action in a component's or form's id."""
    id_, *fields = text.partition("~")[0].split(":")
    return (id_, [*map(int, fields)]) if all(map(str.isdecimal, fields)) else ("", [])


def view(rows: Sequence[ControlRow]) -> ui.View:
    """Build a view that is already stopped, so that discord.py keeps nothing: clicks are routed by id."""
    built = ui.View(timeout=None)
    for number, items in enumerate(_laid_out(rows)):
        for item in items:
            item.row = number
            built.add_item(item)
    built.stop()
    return built


def modal(form: Form, interaction: int) -> ui.Modal:
    """Build a form with an id of its own, since a phone may show what an id held the first time."""
    built = ui.Modal(title=fit(form.title, 45), custom_id=f"{custom_id(form.action)}~{interaction}")
    for field in form.fields:
        built.add_item(
            ui.Label(text=field.label, component=_box(field) if isinstance(field, Box) else _pick(field))
        )
    built.stop()
    return built


def _laid_out(rows: Sequence[ControlRow]) -> Iterator[Sequence[ui.Item[ui.View]]]:
    """Yield Discord's rows. It refuses a message that repeats an id, so only the first of those is kept."""
    seen: set[Action] = set()
    for row in rows:
        items: list[ui.Item[ui.View]] = []
        for control in [row] if isinstance(row, Menu) else row:
            if control.action not in seen:
                seen.add(control.action)
                items.append(_menu(control) if isinstance(control, Menu) else _button(control))
        for start in range(0, len(items), _ROW):
            yield items[start : start + _ROW]


def _button(button: Button) -> ui.Button[ui.View]:
    style = discord.ButtonStyle[button.style]
    return ui.Button(label=fit(button.label, 80), custom_id=custom_id(button.action), style=style)


def _menu(menu: Menu) -> ui.Select[ui.View]:
    options = _options(menu.choices, menu.chosen or ())
    return ui.Select(
        custom_id=custom_id(menu.action),
        placeholder=fit(menu.placeholder, 150),
        options=options,
        min_values=int(menu.chosen is None),
        max_values=len(options) if menu.several else 1,
    )


def _box(box: Box) -> ui.TextInput[ui.Modal]:
    return ui.TextInput(
        custom_id=box.name,
        default=box.value or None,
        placeholder=box.example or None,
        max_length=box.longest,
        required=box.required,
        style=discord.TextStyle.paragraph if box.tall else discord.TextStyle.short,
    )


def _pick(pick: Pick) -> ui.Select[ui.Modal]:
    options = _options(pick.choices, pick.chosen)
    return ui.Select(
        custom_id=pick.name,
        options=options,
        min_values=int(pick.required),
        max_values=len(options) if pick.several else 1,
        required=pick.required,
    )


def _options(choices: Sequence[Choice], chosen: Sequence[str] = ()) -> list[discord.SelectOption]:
    """Make a menu's options. Discord refuses a repeated value, so only the first of those is kept."""
    options: dict[str, discord.SelectOption] = {}
    for label, value in choices:
        if value not in options:
            options[value] = discord.SelectOption(label=fit(label, 100), value=value, default=value in chosen)
    return list(options.values())
