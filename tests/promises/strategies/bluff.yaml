title: A bluff
players: [Ann, Bob]
rules: Ann sees a card and bets or passes. Bob calls or folds.
tree:
  probabilities: [1/4, 3/4]
  chance:
    high:
      bet: {set: facing a bet, moves: {call: 2, fold: 1}}
      pass: 1
    low:
      bet: {set: facing a bet, moves: {call: -2, fold: 1}}
      pass: -1
