"""What people call gear that the book lists under another name, or not at all. All of it is our own reading."""

_LIGHT = ("Hardened Leather",)
_PLATE = ("Full Plate", "Half-Plate", "Breastplate")
_CHAIN = ("Chain Mail", "Chain Shirt")

BOOK_ITEMS_CALLED = {
    "sword": ("Longsword", "Short Sword", "Greatsword"),
    "blade": ("Longsword", "Dagger"),
    "axe": ("Battleaxe", "Handaxe", "Greataxe"),
    "ax": ("Battleaxe", "Handaxe", "Greataxe"),
    "hatchet": ("Handaxe",),
    "hammer": ("Warhammer", "Maul"),
    "flail": ("Spiked Flail", "Threshing Flail"),
    "polearm": ("Halberd", "Glaive"),
    "staff": ("Quarterstaff",),
    "spear": ("Longspear", "Javelin"),
    "mace": ("Morningstar",),
    "two-handed sword": ("Greatsword",),
    "two-handed axe": ("Greataxe",),
    "bow": ("Shortbow", "Longbow"),
    "crossbow": ("Light Crossbow", "Heavy Crossbow", "Hand Crossbow"),
    "throwing dagger": ("Throwing Knives",),
    "weapon": ("Hand Weapon", "Small Weapon", "Large Weapon"),
    "shield": ("Small Shield", "Large Shield", "Tower Shield"),
    "armor": ("Light Armor", "Medium Armor", "Heavy Armor"),
    "leather": _LIGHT,
    "leather armor": _LIGHT,
    "leather jerkin": _LIGHT,
    "studded leather": _LIGHT,
    "studded leather armor": _LIGHT,
    "hide armor": ("Animal Hides",),
    "padded armor": ("Padded Cloth",),
    "gambeson": ("Padded Cloth",),
    "mail": _CHAIN,
    "chain armor": _CHAIN,
    "hauberk": _CHAIN,
    "mail shirt": ("Chain Shirt",),
    "scale armor": ("Scale Mail",),
    "cuirass": ("Breastplate",),
    "plate": _PLATE,
    "plate armor": _PLATE,
    "plate mail": _PLATE,
    "thieves' tools": ("Lock Picks",),
    "holy symbol": ("Religious Symbol",),
    "flint and steel": ("Tinder Box",),
    "arrow": ("Arrow Bundle",),
    "quiver": ("Arrow Bundle",),
    "quiver of arrows": ("Arrow Bundle",),
}
"""The book's items that each common word can mean, the likeliest first."""

UNLISTED_WEAPONS = {
    "spear": ("hand weapon", "Spear"),
    "trident": ("hand weapon", "Spear"),
    "pike": ("large weapon", "Spear"),
    "lance": ("large weapon", "Spear"),
    "mace": ("hand weapon", "Mace"),
    "club": ("hand weapon", "Mace"),
    "cudgel": ("hand weapon", "Mace"),
    "greatclub": ("large weapon", "Mace"),
    "scythe": ("large weapon", "Polearm"),
    "broadsword": ("hand weapon", "Sword"),
    "cutlass": ("hand weapon", "Sword"),
    "katana": ("hand weapon", "Sword"),
    "saber": ("hand weapon", "Sword"),
    "sabre": ("hand weapon", "Sword"),
    "claymore": ("large weapon", "Sword"),
    "dirk": ("small weapon", None),
    "stiletto": ("small weapon", None),
    "dart": ("small ranged weapon", "Thrown Weapons"),
}
"""The kind and emphasis to offer for each common weapon that the book lacks."""

WOODEN_WEAPONS = ("club", "cudgel", "greatclub")

SPELLED_OUT = {"armour": "armor", "ft": "feet", "foot": "feet", "10": "ten", "20": "twenty", "50": "fifty"}
"""The book's spelling of some words in the names of items."""

_ARROWS = {"Arrow Bundle": 20}
_RATIONS = {"Ten Days of Iron Rations": 10}
_SPIKES = {"Iron Spikes": 10}

BUNDLES = {
    "arrows": _ARROWS,
    "bolts": _ARROWS,
    "crossbow bolts": _ARROWS,
    "torches": {"Torches": 6},
    "spikes": _SPIKES,
    "iron spikes": _SPIKES,
    "caltrops": {"Caltrops": 20},
    "rations": _RATIONS,
    "iron rations": _RATIONS,
    "candles": {"Ten Days of Candles": 10},
    "coins": {"100 Coins": 100, "1,000 Coins": 1000},
    "feet of rope": {"Fifty Feet of Rope": 50, "Twenty Feet of Rope": 20},
    "feet of chain": {"Ten Feet of Chain": 10},
}
"""For what people count by the piece, day or foot: the book's items that hold it, and how much each holds."""
