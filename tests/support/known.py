"""Layouts whose verdicts are known from other solvers."""

from pathlib import Path

DATA = Path(__file__).parents[2] / "data"
PUBLISHED_LOSSES = (DATA / "unwinnable-bd.txt").read_text().split()

PYSOL_1 = (
    "6H JH 5C AD/2H 2C 4C 5S/9C 8H 3C 9S/KC TH AH 6S/KD 4S AS TC/8C TD JS 5H/3D 3S QD 7C/"
    "6C 7S 9D 7H/KS 4D QS 5D/8D AC 2S JC/8S 4H 3H 9H/KH QH 6D 2D/7D TS QC JD"
)
UNBURIED_PYSOL_1 = PYSOL_1.replace("KC TH", "TH KC")  # it can still be won
LOST_PYSOL_DEALS = (64, 417, 477)

# Won in the relaxed game, and lost in the real one.
LOST_ONLY_FOR_REAL = (
    "9C 3C TD 3H/KC 5D QH QS/JD 9D 7C 7H/6C 2D 6D 8D/2S AS AC 6H/KH KS 4C QC/AH TS 5C TH/"
    "JH 3S 8C 2C/7S 8S 8H 6S/9S 2H TC 4H/KD AD 3D QD/5H 4S JC 4D/7D JS 9H 5S",
    "3H QC AC TH/7S 2D 2C TS/7H AH 9H QD/4C AS 8C 9D/KD KH QH TD/JS 5S 6H 3S/6C 9C 6D 8S/"
    "7C 9S 5C 2H/4D TC 3D 7D/JD JC 8D 6S/KS KC JH QS/2S 4S 3C 8H/AD 5D 5H 4H",
)

# No verdict is known from elsewhere: a search without windows and parent sets leaves it open.
NOGOOD_HEAVY = (
    "9C 7C 5S 6S/AH AS TH 9H/JC 9D 5C TS/JD 3S 2C 8S/AD 4H 8C 8H/6D TC 7H 4C/6C 8D 4S 3H/"
    "4D 5D 2S 7D/KD KH KC QH/5H JH QC AC/KS 3D QD JS/2H 2D QS TD/9S 3C 7S 6H"
)

# The length of a shortest line, as another program proved it.
SHORTEST = {
    "bd:0:5443": 70,
    "bd:0:5754": 74,
    "bd:0:6003": 70,
    "bd:0:7894": 69,
    "bd:0:4073": 67,
    "bd:0:6689": 71,
    "bd:0:7902": 69,
    "bd:0:3957": 67,
    "bd:0:2222": 77,
    "bd:0:3958": 70,
    "bd:0:5252": 64,
    "bd:0:895": 64,
    "bd:0:456": 67,
    "bd:0:2769": 66,
    "bd:0:5610": 68,
    "bd:0:4217": 71,
    "bd:0:2433": 62,
    "bd:0:1625": 70,
    "bd:0:4551": 67,
    "bd:0:4625": 60,
    "bd:0:22": 66,
    "bd:0:6731": 70,
    "bd:0:4649": 67,
    "bd:0:347": 63,
    "bd:0:744": 68,
    "bd:0:7144": 69,
    "bd:0:7823": 72,
    "bd:0:1835": 73,
    "bd:0:934": 64,
    "bd:0:3364": 60,
    "bd:0:978": 67,
    "bd:0:415": 68,
    "bd:0:2342": 69,
    "bd:0:4589": 67,
    "bd:0:1686": 73,
    "bd:0:422": 66,
    "bd:0:7969": 64,
    "bd:0:5890": 70,
    "bd:0:5953": 65,
}


# From each of these, four short plans in a row start with a hop.
HOPS_WITHOUT_END = (
    "KS QC/7S JC TS 9H/5S 4H//KH KD 3H QH JH TC 9S 8H 7H////6S JD TH/KC QS JS/6H 5H/4S QD/9C 8S",
    "4C JD TS 9S/8S TC 9C 8D 7C/QH 9H 8H 7H 6C//KH//6H 5C/KD QC JC TD/KS QS JS///KC/"
    "7S QD JH TH 9D 8C",
    "QC JS/7S 7H QS JC TD 9D 8C//4C 6D 5C/TH 8H//KD/3C 9C 8D 7C 6H/KS TC 6C 9S 8S 7D/KH//"
    "KC QH JH/QD JD TS 9H",
)

# Lost by our rules, and won by taking a card back.
WON_BY_TAKE_BACK = (
    "KS/KD QD JC TH//JS TD 9S/KH/6H 6D 5D 4D 3D/QH 2D QS JH TS/KC QC JD TC 9D 8D 7H///9H 8H 7D//"
)

# Lost in Spanish Patience with take-back, as Solvitaire finds too.
LOST_IN_EVERY_GAME = (
    "TS 2D 3H 5H/7H JD 4S 6D/8H 4C 7D KC/8S TD KD 5S/QC 2C JH 6S/7C 5C QS 9C/3D AS AH JS/"
    "4D 8C 5D 6C/AC 8D 2H 6H/QD 4H 2S 3S/KS TC 9D KH/JC 3C AD 9S/QH 7S TH 9H"
)
