Ann:
  high: bet
  low: {bet: 1/9, pass: 8/9}
Bob:
  facing a bet: {call: 2/3, fold: 1/3}
