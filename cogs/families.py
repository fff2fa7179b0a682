"""Every command family, and its pages of `/help`. `/help` itself reads this, and so is added by the client."""

from cogs import adventures, calls, d20, feats, fights, magic, odds, saved, saves, shots
from cogs.characters import char, gear, message_menu, pages
from cogs.pace import pages as pace
from cogs.table import bookkeeping, privacy, recap, table

COGS = (
    saves.RollCommands,
    calls.CallCommands,
    feats.FeatCommands,
    char.CharCommands,
    gear.GearCommands,
    fights.FightCommands,
    shots.ShotCommands,
    d20.D20Commands,
    magic.MagicCommands,
    odds.OddsCommands,
    saved.SavedCommands,
    adventures.AdventureCommands,
    bookkeeping.BookkeepingCommands,
    recap.RecapCommands,
    table.TableCommands,
    privacy.PrivacyCommands,
)

MESSAGE_MENUS = (message_menu.import_message,)
"""discord.py does not let a Cog hold these."""

PAGES = (
    saves.HELP,
    calls.HELP,
    feats.HELP,
    pages.HELP,
    fights.HELP,
    pages.LEVELS_HELP,
    pages.SHEETS_HELP,
    gear.HELP,
    fights.FORECASTS_HELP,
    pages.TALENTS_HELP,
    bookkeeping.HELP,
    bookkeeping.CONSEQUENCES_HELP,
    shots.HELP,
    saves.VERBS_HELP,
    d20.HELP,
    magic.HELP,
    odds.HELP,
    saved.HELP,
    recap.HELP,
    adventures.HELP,
    pace.HELP,
    table.HELP,
    privacy.HELP,
)
"""In the order of the menus for players and for the GM, which hold 25 each."""
