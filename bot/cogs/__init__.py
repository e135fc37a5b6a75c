"""A cog for each feature, in files that mirror the slash commands."""

import importlib
import pkgutil

from bot.interactions.cog import Cog


def all_cogs() -> list[type[Cog]]:
    """Find the cogs that this package's own modules define. A group's parts are in its folder."""
    modules = [importlib.import_module(each.name) for each in pkgutil.iter_modules(__path__, f"{__name__}.")]
    return [
        found
        for module in modules
        for found in vars(module).values()
        if isinstance(found, type) and issubclass(found, Cog) and found.__module__ == module.__name__
    ]
