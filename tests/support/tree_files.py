"""One small game as a tree in each format, and the ways in which people save such files."""

EFG = """EFG 2 R "A \\"small\\" café" { "Ann" "Bob" }
"A comment
of two lines"
c "deal" 1 "" { "high" 1/4 "low" 0.75 } 1 "ante" { 1, -1 }
p "" 1 7 "sees high" { "bet" "pass" } 0
p "" 2 3 "faces a bet" { "call" "fold" } 0
t "" 2 "big" { 1 -1 }
t "" 0
t "" 0
p "" 1 9 "sees low" { "bet" "pass" } 0
p "" 2 3 0
t "" 3 "caught" { -3, 3 }
t "" 0
t "" 4 "given up" { -2.0, 2 }
"""
YAML = """title: A "small" café
players: [Ann, Bob]
tree:
  name: deal
  probabilities: [25%, 0.75]
  chance:
    high:
      set: sees high
      moves:
        bet: {set: faces a bet, moves: {call: 2, fold: (1, -1)}}
        pass: 1
    low:  # A comment, with a ?
      player: ann
      set: sees low
      moves:
        bet: {set: faces a bet, player: 2, moves: {call: -2, fold: 1}}
        pass: {name: given up, utility: [-1, 1]}
"""
FILE_VARIANTS = {
    "Windows": lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "Latin-1": lambda text: text.encode("latin-1"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "blank lines": lambda text: ("\n" + text.replace("\n", " \n\n")).encode(),
    "tabs": lambda text: text.replace("  ", "\t").encode(),
    "from a web page": lambda text: text.replace("-", "\u2212").replace("  ", "\xa0 ").encode(),
}
