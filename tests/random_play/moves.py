"""Random moves: any command in the tree, and any button, menu or form that has appeared."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

import discord
from discord import AppCommandOptionType as Type
from discord import app_commands

from bot import simulator
from cogs.help import TOPICS
from tests.support import phrases
from tests.support.harness import Seat, Seen, controls_of
from tests.support.mangling import MARKUP, NUMBERS, allowed, mangled

HIDDEN_FOES = {
    "tnt": "Grue MR 173 armour 41",
    "d20": "Grue, Con 12, hp 173, fort +3, AC 41, attack +3, claw 1d4 slashing",
}
_NAMES = ("Fang", "Gorz", "Fang", "Gorz", "all", "Fang, Gorz", "orc 1", "orc 2", "Grue")
_TYPED = {
    **dict.fromkeys(("who", "to", "target", "victim"), _NAMES),
    **dict.fromkeys(("task", "description", "melee"), ("{x}",)),
    **dict.fromkeys(("success", "failure"), phrases.STAKES),
    **dict.fromkeys(("picture", "link"), ("https://pictures.example/orc.png",)),
    "dice": phrases.DICE + ("2d6 {x}",) * 10,
    "item": ("dirk", "dirk", "sabre", "quarterstaff", "5 gp", "rope 1 gp", "leather", *phrases.ITEMS),
    "spell": ("ttyf", "poor baby", "whammy", "Knock Knock"),
    "saved use name": ("sneak", "{x}"),
    "loot": ("30 gp", "1d6x10 sp"),
    "hits": ("Fang 10", "Gorz 3, Fang 2"),
    "fight rework who": ("orc 1", "Fang", "Grue"),
    "fix": ("MR 40", "con 9", "defend"),
    "roll": phrases.SAVES + ("lk 1 to {x}",) * 5,
    "rolls": phrases.SAVES + phrases.FEATS[:4],
    "change": phrases.CHANGES,
    "changes": phrases.EDITS,
    "feat": phrases.FEATS,
    "of": phrases.SAVES + phrases.FEATS[:4] + ("st vs Grue",),
    "versus roll": ("st vs Gorz", "dex vs Fang", "st vs Grue", "st vs {x} 30"),
    "saved add name": ("{x}", "sneak"),
    "saved add text": (*phrases.RANDOM_TABLES, "sr dex 2 to {x}", "3d6 {x}", "Gorz: con -1"),
    "fight save name": ("{x}", "gate guards"),
    "table set rule": ("hits", "dice", "advancement", "dead_at", "dream"),
    "table set value": ("choose", "max6", "buy", "-10", "on"),
}
_BY_SYSTEM = {
    "tnt": {"foes": phrases.FOES, "allies": phrases.FOES, "sheet": phrases.SHEETS, "action": phrases.ACTIONS},
    "d20": {
        "foes": phrases.D20_FOES,
        "allies": phrases.D20_FOES,
        "sheet": phrases.D20_SHEETS,
        "action": phrases.ACTIONS + phrases.D20_ORDERS * 8,
    },
}
_OFTEN = {"do": 12, "undo": 5, "log": 2, "call": 4, "sr": 3, "roll": 4, "fight start": 4, "fight resolve": 4}
_OFTEN |= {"fight rework": 3, "char level": 2}
_SELDOM = {"odds": 0.5, "fight forecast": 0.3, "fight suggest": 0.3, "table erase": 0.2, "table gm": 0.3}
_D20_ONLY = ("attack", "wound")
_TNT_ONLY = ("sr", "call", "cast", "jump", "feat", "versus", "injury", "gear", "char level", "char soft", "char pow")


@dataclass
class Move:
    seat: Seat
    name: str
    """A command, or the id of a button, menu choice or form."""
    typed: dict = field(default_factory=dict)
    seen: Seen | None = None
    suggestions: list = field(default_factory=list)

    def __repr__(self):
        return f"{self.seat.member.name} in {self.seat.channel.name}: {self.name} {self.typed!r:.400}"


class Mover:
    """`watch` is told of the words that it hides, and supplies those that mark a place."""

    def __init__(self, table, chance, watch, files):
        self.table, self.chance, self.watch, self.files = table, chance, watch, files
        self.commands = [each for each in table.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
        self.examples = defaultdict(list)
        for example in (example for topic in TOPICS for example in topic.examples):
            self.examples[example.command].append(example)
        self.hider = None
        self.lesson = []
        self.controls = defaultdict(list)
        """By button code, so that a rare button is pressed as often as a common one."""
        self.latest = {}
        self.unpressed = []
        self.forms = []

    async def any_move(self, seats, channels):
        chance = self.chance
        seat, luck = chance.choice(seats).at(chance.choice(channels)), chance.random()
        if self.hider and chance.random() < 0.65:
            return await self.pry(seats, channels)
        if self.forms and luck < 0.25:
            return await self.submit()
        if self.controls and luck < 0.4:
            return await self.press(seats)
        if luck > 0.995:
            return await self.use_menu(seat)
        if luck > 0.85:
            return await self.follow_help(seat)
        system = self.watch.system(seat)
        weights = [_weight(command.qualified_name, system) for command in self.commands]
        [command] = chance.choices(self.commands, weights)
        for_gm = all(each.gm for each in self.examples[command.qualified_name])
        return await self.command(self.watch.gm_of(seat) if for_gm and chance.random() < 0.8 else seat, command)

    async def pry(self, seats, channels):
        """Someone else looks wherever what was just hidden might turn up."""
        chance, hider = self.chance, self.hider
        channel = chance.choice([self.table.channel, hider.channel, chance.choice(channels)])
        seat = chance.choice([each for each in seats if each.id != hider.id]).at(channel)
        move = await self.slash(seat, chance.choice(("log",) * 5 + ("party", "table export", "stats", "saved list")))
        self.hider = hider
        return move

    async def follow_help(self, seat):
        """The next example of a help page. These build on one another, and so reach what chance seldom would."""
        if not self.lesson:
            examples = self.chance.choice(TOPICS).examples
            self.lesson = [each for each in examples if each.options.get("rule") != "preset"]
        example = self.lesson.pop(0) if self.lesson else self.examples["party"][0]
        seat = self.watch.gm_of(seat) if example.gm else self.table.ann.at(seat.channel)
        return await self.slash(seat, example.command, **example.options)

    async def command(self, seat, command):
        name, chance = command.qualified_name, self.chance
        likely = {"sheet": 0.7, "who": 0.8 if self.watch.is_gm(seat) else 0.2}
        asking = [each for each in command.parameters if each.required or chance.random() < likely.get(each.name, 0.25)]
        options, suggestions = {}, []
        if self.examples[name] and chance.random() < 0.35:
            options = dict(chance.choice(self.examples[name]).options)
            asking = [each for each in asking if not each.required]
        if "secret" in (each.name for each in command.parameters) and chance.random() < 0.5:
            options["secret"] = True
        asking.sort(key=lambda each: each.name != "secret")
        for parameter in asking:
            hushed = options.get("secret") and name in ("roll", "sr") and parameter.required
            value = self._value(seat, name, parameter, self.watch.secret_word(seat) if hushed else None)
            if parameter.autocomplete and chance.random() < 0.5:
                filled = {key: each for key, each in options.items() if isinstance(each, str)}
                start = value[: chance.choice((0, 0, 0, 2, 100))]
                found = await seat.member.autocomplete(seat.channel, name, parameter.display_name, start, **filled)
                suggestions += found
                value = chance.choice(found)["value"] if found and not hushed and chance.random() < 0.7 else value
            options[parameter.display_name] = value
        return await self.slash(seat, name, suggestions, **options)

    async def slash(self, seat, command, suggestions=(), /, **options):
        return self._noted(Move(seat, command, options, await seat(command, **options), list(suggestions)))

    async def press(self, seats):
        """Mostly something recent, and sometimes a button that its card has long since lost."""
        chance = self.chance
        code = self.unpressed.pop() if self.unpressed else chance.choice(list(self.controls))
        origin, message, control = chance.choice(self.controls[code][-chance.choice((1, 3, 8, 1000)) :])
        anyone = (origin, self.watch.gm_of(origin), *(each.at(origin.channel) for each in chance.sample(seats, 2)))
        seat = origin if message.ephemeral else chance.choice(anyone)
        values = [each["value"] for each in control.get("options", [])]
        values = chance.sample(values, chance.randint(1, min(3, control.get("max_values", 1)))) if values else []
        result = await simulator.press(seat.member, message, control, values)
        return self._noted(Move(seat, values[0] if values else control["custom_id"], {}, Seen(result)))

    async def press_latest(self, seat, code, typed=None):
        """The first such button on the latest message that had one. With `typed`, its form is filled in too."""
        if not (typed and self.forms and f"tb:{code}:" in self.forms[-1][1].result.modal["custom_id"]):
            assert code in self.latest, f"no {code} button has appeared: {self.watch.moves[-1].seen}"
            message, control, id = self.latest[code]
            result = await simulator.press(seat.member, message, control, [id] if "options" in control else [])
            move = self._noted(Move(seat, id, {}, Seen(result)))
            if not typed:
                return move
        _, seen = self.forms.pop()
        return self._noted(Move(seat, seen.result.modal["custom_id"], typed, await seat.submit(seen, **typed)))

    async def submit(self):
        seat, seen = self.forms.pop(self.chance.randrange(len(self.forms)))
        form, values = seen.result.modal, {}
        for box in (each["component"] for each in form["components"]):
            if offered := [each["value"] for each in box.get("options", [])]:
                most = min(3, box["max_values"])
                values[box["custom_id"]] = self.chance.sample(offered, self.chance.randint(box["min_values"], most))
                continue
            texts = self._texts(seat, box["custom_id"]) or (box.get("placeholder") or "3", "Osk", "lk 1", *MARKUP[:2])
            text = self._typed(seat, [box["value"]] if box.get("value") and self.chance.random() < 0.5 else texts)
            values[box["custom_id"]] = text[:4000] if box.get("required") or self.chance.random() < 0.7 else ""
        return self._noted(Move(seat, form["custom_id"], values, await seat.submit(seen, **values)))

    async def use_menu(self, seat):
        menu = self.chance.choice(self.table.bot.tree.get_commands(type=discord.AppCommandType.message))
        text = self._typed(seat, self._texts(seat, self.chance.choice(("sheet", "foes"))), "thing")[:2000]
        message = await seat.member.send(seat.channel, text)
        return self._noted(Move(seat, menu.name, {"text": text}, await seat.menu(menu.name, message)))

    def _noted(self, move):
        hides = re.search("hush|cellarword|yonderword", str(move.typed)) and not self.watch.refusals
        self.hider = move.seat if hides else None
        if move.seen.result.modal:
            self.forms.append((move.seat, move.seen))
        for message in move.seen.messages:
            for control in (each for each in reversed(controls_of(message)) if not each.get("disabled")):
                for id in [each["value"] for each in reversed(control.get("options", []))] or [control["custom_id"]]:
                    self.latest[id.split(":")[1]] = message, control, id
            for control in (each for each in controls_of(message) if not each.get("disabled")):
                code = (control["options"][0]["value"] if "options" in control else control["custom_id"]).split(":")[1]
                self.controls[code].append((move.seat, message, control))
                if code not in (*self.unpressed, "help", "log", "undo") and self.chance.random() < 0.5:
                    self.unpressed = [*self.unpressed[-5:], code]
        return move

    def _value(self, seat, command, parameter, words):
        chance, name = self.chance, parameter.display_name
        if command == "fight save":
            words = "prepared"  # The GM's library serves the whole table, wherever it was filled.
        if parameter.choices:
            return chance.choice(parameter.choices).value
        match parameter.type:
            case Type.boolean:
                return chance.random() < 0.5
            case Type.user:
                return chance.choice((self.table.gm, self.table.ann, self.table.bob, self.table.outsider))
            case Type.integer:
                number = chance.randint(1, 4) if chance.random() < 0.8 else chance.choice(NUMBERS)
                return allowed(number, parameter)
            case Type.attachment:
                return chance.choice(self.files[command if chance.random() < 0.8 else chance.choice(list(self.files))])
        if name == "foes" and self.watch.is_gm(seat) and chance.random() < 0.4:
            return f"{HIDDEN_FOES[self.watch.system(seat)]}\n{self._typed(seat, self._texts(seat, name), words)}"[:6000]
        shown = [str(each.options[name]) for each in self.examples[command] if name in each.options]
        texts = _TYPED.get(f"{command} {name}") or self._texts(seat, name)
        if texts:
            return self._typed(seat, texts, words)
        # These may end up on a sheet, which the whole table sees, so they bear no mark of their place.
        return self._typed(seat, [*shown, *shown, "{x}"], chance.choice(("thing", *MARKUP)))

    def _texts(self, seat, name):
        return _TYPED.get(name) or _BY_SYSTEM[self.watch.system(seat)].get(name)

    def _typed(self, seat, texts, words=None):
        chance = self.chance
        words = words or self.watch.word_of(seat.channel)
        text = chance.choice(texts).replace(
            "{x}", f"{words} {chance.choice(MARKUP)}" if chance.random() < 0.4 else words
        )
        return (mangled(chance, text) if chance.random() < 0.15 else text).strip() or "?"


def _weight(command, system):
    weight = (_OFTEN | _SELDOM).get(command, 1)
    if command.startswith(_D20_ONLY):
        return 6 if system == "d20" else 0.1
    return weight / 10 if system == "d20" and command.startswith(_TNT_ONLY) else weight
