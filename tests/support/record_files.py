"""A sample file in each record format, and a summary of what reading a file gives."""

from plyhall_games.core.text_files import BadFile
from plyhall_games.record_formats import read_games

PGN = """[Event "One"]
[White "Müller"]
[Black "O\\"Neil"]
[Result "0-1"]

1. f3 {a comment
over two lines} e5 (1... d5 2. g4 {no (mate} e5) 2. g4?? $4
Qh4# 0-1

[Event "Two"]
[FEN "4k3/8/8/8/8/8/8/4K2R w K - 0 1"]

1. O-O Kd7 *
"""

PDN = """[Event "One"]
[Black "Müller"]
[White "O\\"Neil"]
[Result "0-1"]

1. 11-15 {a comment
over two lines} 22-18 (1... 23-19 2. 8-11) 2. 15x22 $2
25x18! 0-1

[Event "Two"]
[FEN "W:W22,K30:B18,10,1."]

1... 22x6 2. 1x10 *
"""

MAT = """; [Event "Club night"]

 5 point match

 Game 1
 Müller : 0                     Ann Lee : 0
  1)                             21: 13/11 6/5
  2) 41: 24/20* 24/23            66: Cannot Move
  3)  Doubles => 2                Drops
      Wins 1 point

 Game 2
 Müller : 1                     Ann Lee : 0
  1) 13: 8/5 6/5                  Doubles => 2
  2)  Takes                      65: 24/18 18/13
  3) 22: ????                     Wins 4 points
"""

SGF = "(;GM[1]FF[4]SZ[9]KM[7.5]\nPB[René]PW[b\\]c]RE[W+R]\n;B[ee]C[a (;B[aa\\]) remark]\n;W[cg])\n"

GNUBG_SGF = """(;FF[4]GM[6]MI[length:3][ws:0][bs:0]PW[Ann]PB[Bo]RU[Crawford]
;B[31qtst]
;W[double]
;B[take])"""

PHH = """variant = 'NT'
antes = [0, 30, 0]
blinds_or_straddles = [10, 20, 0]
min_bet = 20
starting_stacks = [500, 900, 2000]
actions = [
  # Before the flop
  'd dh p1 AcKc',
  'd dh p2 ????',
  'd dh p3 ????',
  'p3 cbr 60',
  'p1 cc',
  'p2 f',
  'd db Kd7s2h',
  'p1 cc',
  'p3 cbr 1940 # a shove',
  'p1 cc',
  'd db 9c',
  'd db 3d',
  'p1 sm -',
  'p3 sm QsQh',
]
players = ['Müller', 'Bo', 'Cy']
"""


def gist(path):
    return [
        str(each).removeprefix(f"{path}:")
        if isinstance(each, BadFile)
        else (each.record.players, [ply.move for ply in each.record.moves], each.record.scores)
        for each in read_games(path)
    ]
