"""Starting a table, and choosing its GMs and rules."""

from dataclasses import dataclass

from data.lists.presets import Preset, presets
from play.engine.game import Game
from play.engine.handlers import Notice, is_performed_here, performs
from play.engine.users.rights import require_gm
from play.table.vote import propose_shortcut
from rules.base import names
from rules.base.actions import Tap
from rules.base.errors import Refusal
from rules.characters.actions import AddByForm
from rules.home.actions import RollByForm
from rules.table.actions import NameGm, SetSwitch, ShowRules, StartTable
from rules.table.switches import Switches
from rules.table.table import Table

PRESET = "preset"
"""What `/table set` calls all of the switches together."""


@dataclass(frozen=True)
class TableStarted:
    table: Table
    joins: dict[str, Tap]


@dataclass(frozen=True)
class GmsChanged:
    table: Table


@dataclass(frozen=True)
class TableRules:
    table: Table
    preset: Preset


def preset_named(typed: str) -> Preset:
    return names.find(typed, presets(), "preset")


def ways_to_join(game: Game) -> dict[str, Tap]:
    rolling: dict[str, Tap] = {"Join: roll up": RollByForm()} if is_performed_here(game, RollByForm) else {}
    return {**rolling, "Join: paste a sheet": AddByForm()}


@performs(StartTable, needs_table=False)
async def start_table(game: Game, action: StartTable) -> object:
    preset = preset_named(action.preset or "house")
    table = game.table_if_any
    if table is None or game.table_id != game.actor.channel:
        if table is not None and table.gms and not game.actor.owns_post:
            require_gm(game, "start a separate table in one of this channel's threads")
        table = game.start_table(Table(gms=(game.actor.user,), preset=preset.name, switches=preset.switches))
    elif not table.gms:
        table = game.save(table.but(gms=(game.actor.user,)))
        if action.preset:
            _change_preset(game, preset)
    elif not game.is_gm:
        raise Refusal("This table already has a GM. They, or anyone with Manage Channels, can use /table gm.")
    elif action.preset:
        return _change_preset(game, preset)
    else:
        raise Refusal("You are already the GM of this table. /table rules shows how it plays.")
    game.log(f"{game.actor.name} starts the table as its GM, with the {game.table.preset} rules")
    return TableStarted(game.table, ways_to_join(game))


@performs(NameGm)
async def name_gm(game: Game, action: NameGm) -> GmsChanged:
    if game.actor.direct:
        raise Refusal("In a DM you are always the GM.")
    if not (game.is_gm or game.actor.manages_channel):
        raise Refusal("Only the GM, or a member with Manage Channels, can change who the GM is.")
    others = tuple(gm for gm in game.table.gms if gm != action.user)
    gms = {"replace": (action.user,), "add": (*others, action.user), "remove": others}[action.how]
    game.log(f"{action.name} is " + {"replace": "now the GM", "add": "now a GM", "remove": "not a GM"}[action.how])
    return GmsChanged(game.save(game.table.but(gms=gms)))


@performs(ShowRules)
async def show_rules(game: Game, _: ShowRules) -> TableRules:
    return TableRules(game.table, preset_named(game.table.preset))


@performs(SetSwitch, gm="set the table's rules")
async def set_switch(game: Game, action: SetSwitch) -> object:
    if names.fold(action.switch) in (PRESET, "rules"):
        return _change_preset(game, preset_named(action.value))
    name = Switches.named(action.switch)
    if name == "dice":
        return await propose_shortcut(game, action.value)
    before = game.switches
    after = game.save(game.table.but(switches=before.with_word(name, action.value))).switches
    change = f"{name}: {before.word(name)} → {after.word(name)}"
    game.log(change)
    idle = [] if name in game.table.switch_names else [f"It has no effect under the {game.table.preset} rules."]
    return Notice(change, [f"{Switches.model_fields[name].description}.", *idle])


def _change_preset(game: Game, preset: Preset) -> Notice:
    before, after = game.switches, preset.switches
    system = game.system
    table = game.save(game.table.but(preset=preset.name, switches=after))
    differing = [name for name in table.switch_names if before.word(name) != after.word(name)]
    title = f"The table now plays by the {preset.name} rules"
    game.log(title)
    lines = [f"{name}: {before.word(name)} → {after.word(name)}" for name in differing]
    lines.append("Every sheet is as it was.")
    if table.system != system:
        lines.append("/char edit adds the numbers that these rules need. A fight under the old rules waits for them.")
    return Notice(title, lines)
