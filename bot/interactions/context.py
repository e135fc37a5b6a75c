"""What every command and button is given."""

from typing import Any

from bot.delivery.reply import Reply
from bot.delivery.responder import Responder
from bot.interactions.bot_client import Interaction
from bot.play.request import Request


class Context(Responder):
    """The request to pass to `play`, what the member entered, and the ways to answer them."""

    def __init__(self, interaction: Interaction, request: Request, reply: Reply) -> None:
        super().__init__(request, reply, interaction.client.sender.courier, interaction.client.long_work)
        self.bot = interaction.client
        self._data: Any = interaction.data

    @property
    def chosen(self) -> list[str]:
        """What was picked from a menu."""
        return list(self._data.get("values", []))

    @property
    def filled(self) -> dict[str, str]:
        """A form's fields by name. Several picks are joined by spaces."""
        rows = self._data.get("components", [])
        fields = [field for row in rows for field in row.get("components") or [row["component"]]]
        return {
            field["custom_id"]: field.get("value") or " ".join(field.get("values", [])) for field in fields
        }
