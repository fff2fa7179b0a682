"""What people might type, by kind. `{x}` stands where their own words go."""

from data.lists.locations import standard_file
from grammar.actions.verbs import verbs

DICE = (
    *("3d6+4 {x}", "6x 3d6taro", "4d6k3; d20 adv", "5d10t8", "2d6daro+lk", "mr 80", "62d6 max6", "(1d4)d6e>=5r1 {x}"),
    *("2d6+12>=2lv", "5bs+3", "d% / 2 * 4dF", "3d6[{x}]", "sabre+adds", "d66 mi2 ma5", "100d6 factor10"),
)
SAVES = (
    *("lk 2 to {x}", "dex ? to {x}", "L2SR on Luck", "spd 2 or lk 3 or dex 5", "iq 2 and spd 2", "lk 14 level 2"),
    *("best of st, dex 2 +3", "dex 2 with lockpicking", "lk 1 critical to {x}", "st 9"),
)
CHANGES = (
    *("con -3", "con +30", "st +2 for 3 rounds", "ap +1500", "gp +1d6x10", "max lk +1", "mr -5", "con = 5, sp +5"),
    *("poisoned: con -1 each round for 1d6 rounds", "cure poisoned", "stunned for 1 round", "pass 2 turns", "halve st"),
    *("choose: 2 damage or pay 10 gp", "if has rope or st >= 12: 5 gp else 2d6 damage less armour", "share 15 gp"),
    *(
        "a random delver: lose dirk, gain rope",
        "then con 2 or asleep for 1 turn",
        "con +8 for the fight",
        "roll on sneak",
    ),
)
STAKES = (
    *("{x}: 1d6 damage", "damage = miss", "1d6 damage then con 2", "{x}", "ap +50, gp +10", "fall 20 ft"),
    *("A dart hits for 1d6 damage. Make a L2SR on CON or be poisoned.", "Elves lose 1d6 ST per {x}."),
    *("{x} [[choose: 2 x miss damage or blind for 1 turn]]", "[[gain crown (secret worn: iq -3)]]"),
)
ITEMS = ("potion (heals 3d6)", "wand (use: target: 3d6 damage, 2 charges)", "ring (worn: lk +2; secret worn: iq -1)")
FEATS = (
    *("fall 30 ft pushed break 3", "fall 20 ft", "jump 13 ft stressed", "jump 10 ft high", "scramble 25 ft sheer"),
    *("jump 13 ft over a 30 ft drop stressed", "break 2 in oak", "hold breath 3 min", "endure forced march"),
    *("catch arrow english 2", "throw playing card at {x} level 4"),
)
FOES = (
    *("3 orcs MR 20 each", "2 orcs MR 30; ogre MR 60 armour 4 3/stun", "horde of 1d4+1 rats MR 6", "{x} MR 3d6 × 5"),
    *("spider MR 30 poison 1/2; orc 1 MR 11/20", "bandit 3d+4 CON 14 armor 6", "Newt-Dragon (MR 70, 8D6+35)"),
    *("troll MR 40, regenerates 5, 2/[stunned for 1 round]", "asp MR 20, poison [con -1 each round for 3 rounds]"),
    *(
        "5 orcs MR 9, 2 at a time, flees at MR 4, carries 1d6 gp",
        "shade MR 9, only magic, each round [all: lk 1 or 1 damage]",
    ),
)
D20_FOES = (
    "3 orcs, medium, Con 12, hp 5, fort +3, AC 13, attack +3, axe 1d8+2 slashing x3",
    "{x}, large, Str 20 Con 15, hp 26, fort +6, AC 16, attack +8, club 2d6+7 bludgeoning",
)
SHEETS = (
    "Osk, dwarf rogue level 2, ST 22 IQ 9 LK 12 CON 9/20 DEX 11 CHR 7 SPD 10, axe 4d, leather 6 hits, 40 gp",
    "Porter MR 14",
    "Tansy\nHobb wizard, level 3\nSTR: 8\nINT: 17\nCON: 30\nWIZ: 20\nPoniard (2), Cutlass (3+3)\nSpells: Whammy",
    "Name,ST,IQ,LK,CON,DEX,Weapon\nUlf,12,9,10,11,8,spear 3d+1\nYrsa,9,14,16,10,13,sling 2d",
)
D20_SHEETS = (
    "Bobo, small, level 1, Str 10 Dex 14 Con 13, hp 5, fort +1, will +0, AC 14, attack +1, dagger 1d4 tiny piercing",
    "Nix, level 3, Str 12 Dex 16 Con 10, hp 18, AC 15, attack +4, sneak attack 2d6, rapier 1d6+1 piercing 18-20/x2",
)
EDITS = ("CON 9/12, level 3, dirk 2d+1", "ST 15", "hp 12, AC 15", "100 gp, rope, leather 6 hits")
ORDERS = (
    *("fight", "defend", "berserk", "flee", "shoot orc 1 near", "stunt {x}", "aim at orc 1's left arm", "again"),
    *("cast ttyf at orc 1", "cast poor baby on Fang 4", "cast {x} level 3 cost 8 damage 5d6 at orc 1", "calm Gorz"),
    *(
        "always flee if con < 5",
        "drink potion",
        "use wand on orc 1",
        "cast frost level 1 cost 1 at orc 1: held for 2 rounds",
    ),
)
D20_ORDERS = ("attack orc 1", "attack Gorz", "wound 7 slashing", "treat Fang", "next turn", "wound heal 1d8+1")
ACTIONS = (
    *{verb.example: None for verb in verbs().values()},
    *(f"sr {save}" for save in SAVES),
    *(f"roll {dice}" for dice in DICE[:3]),
    *("Gorz: con -2", "Fang: sr dex 1; Gorz: gp +5", "give 5 gp to Fang", "orc 1: shoot Fang near"),
    *CHANGES,
    *FEATS,
    *ORDERS,
)
RANDOM_TABLES = ("1-2 rats MR 6; 3-5 {x}; 6 ogre MR 60", "{x}; a draught; bones", "2d6\n2-6 nothing\n7-12 {x}")
LOCATIONS = (standard_file(),)

LISTS = (
    "name,level,cost,effect\nFireball,3,8,5d6 damage\nGlow,1,1,The walls shine",
    "name,dice,hits,price,weight,effect\nkatana,4d+1,,120,80,\nvest,,2,3 gp 5 sp,60,\nsalve,,,0.5,1,use: heal 1d6",
    "kindred,st,iq,con,height\nogre,2,1/2,2.5,150%",
    'name,mr,armour,number,traits\ncave troll,3d6x10,4,1d3,"regenerates 5, 3/[stunned for 1 round]"',
)
