"""The pages of `/help` on `/char`."""

from cogs.core.topics import Example, Topic

HELP = Topic(
    "Characters",
    "Characters belong to this channel's table, and you can have several. Commands use your active one, the last "
    "added or chosen, unless you give `who`. Acting for someone else's takes a tap from its player or the GM. "
    "`/char give` hands one to another player.",
    [
        Example(
            "char add",
            "One line is enough; so is a pasted sheet or a file",
            sheet="Osk, dwarf warrior level 2, ST 22 IQ 9 LK 12 CON 20 DEX 11 CHR 7 SPD 10, axe 4d, leather 6 hits",
        ),
        Example("char show", "The whole sheet", who="Osk"),
        Example("char use", "Choose your active character", who="Fang"),
        Example("char list", "Who plays whom"),
        Example("char delete", "Remove one; /undo brings it back", who="Osk"),
    ],
)

LEVELS_HELP = Topic(
    "Rolling up and levels",
    "A new delver is 3d6 for each attribute, times their kindred's multipliers, and 3d6 × 10 gold. When AP reach a "
    "new level the bot says so, with a button for each gain. Where `advancement` is `buy`, AP buy points instead.",
    [
        Example("char roll", "Every option can be left out", name="Tansy", kindred="hobb", type="rogue"),
        Example("char pow", "Move ST to POW, once only", move=2, who="Fang"),
        Example("adjust", "Earn a level", gm=True, change="ap +2000", who="Fang"),
        Example("char level", "See what is on offer", who="Fang"),
        Example("char level", "Or name it at once", gain="st and con", who="Fang"),
        Example("char soft", "Idle years cost AP, and perhaps levels", years=4, who="Fang"),
    ],
)

SHEETS_HELP = Topic(
    "Sheets and files",
    "`/char add` reads a sheet as you already have it, or a whole party. With no options it opens a form, which keeps "
    "a paste's line breaks; `file` takes text, a spreadsheet or an export. For one already posted, open the message's "
    "menu and choose Apps, then Import sheet or foes. `/table import` takes the file that `/table export` makes.",
    [
        Example("char edit", "Change only what you name", who="Fang", changes="CON 9/12, level 3, dirk 2d+1"),
        Example("table export", "Your characters as a file; for the GM, the whole table"),
        Example("table export", "The party for a spreadsheet", gm=True, format="csv"),
    ],
)

TALENTS_HELP = Topic(
    "Talents, notes and retiring",
    "`/char portrait` puts a picture on the sheet. To take one of your characters to another table, use `/char copy` "
    "there: the sheet, portrait and saved rolls come along, and the original stays as it was.",
    [
        Example("char talent", "A talent adds to the rolls that name it", name="Lockpicking", bonus=3),
        Example("sr", "Like this", roll="dex 2 with lockpicking"),
        Example("char learn", "Put a spell on the sheet", spell="Knock Knock"),
        Example("char forget", "Take off a talent or a spell", name="Knock Knock"),
        Example("char note", "Add a line to the notes", text="Owes Gorz 5 gp"),
        Example("char retire", "Keep the sheet, out of play", who="Fang"),
        Example("char use", "Come out of retirement", who="Fang"),
    ],
)
