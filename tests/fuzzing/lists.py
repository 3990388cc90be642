"""Lists of people and of players, as they are typed or saved from a spreadsheet."""

from pathlib import Path

from plyhall.cli.common.entrants import read_entrants
from plyhall.cli.token.name_list import read_roster
from plyhall_clients.errors import UserError
from plyhall_games.core.text_files import BadFile
from plyhall_protocol.text import is_name
from tests.fuzzing.campaign import Target, encoded
from tests.fuzzing.records import saved

_ROSTERS = "ann\n# A remark\nbo\n", 'sep=;\nClass;7\nName;Login\n"Q; Zoë";zoe\nA;\'007\nTotal;2'
_ENTRANTS = (
    '# A remark\nai:level=3\nrandom\nrandom\n"uci:engine,name=e"\nbot.py\nclass\nuser:ann',
)


def targets():
    Path("class/ann").mkdir(parents=True, exist_ok=True)
    for name in ("engine", "bot.py", "class/ann/bot.py"):
        Path(name).touch(0o700)
    return [
        Target("rosters", encoded(*_ROSTERS), _read_roster, _check_names),
        Target("entrants", encoded(*_ENTRANTS), _read_entrants, _enter, (BadFile, UserError)),
    ]


def _read_roster(data):
    return read_roster(saved(data, "csv"))


def _check_names(names):
    assert all(map(is_name, names))


def _read_entrants(data):
    # A line that a mutation turns into a path such as / must not lead out of the working folder.
    return read_entrants([], saved(data.replace(b"/", b"").replace(b"..", b"").replace(b"~", b"")))


def _enter(players):
    names = [player.name for player in players if player.kind != "user"]
    assert len(set(names)) == len(names)
    assert all(0 < len(name) <= 64 for name in names)
