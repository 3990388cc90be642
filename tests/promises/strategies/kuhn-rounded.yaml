First:
  "J ?": {check: 0.7624678741, bet: 0.2375321259}
  "Q ?": {check: 0.9999999996, bet: 0.0000000004}
  "K ?": {check: 0.2873901718, bet: 0.7126098282}
  "J ? check bet": fold
  "Q ? check bet": {fold: 0.4291288236, call: 0.5708711764}
  "K ? check bet": call
Second:
  "? Q check": {check: 0.9999999998, bet: 0.0000000002}
  "? Q bet": {fold: 0.6666610223, call: 0.3333389777}
  "? K check": {check: 0.0000000001, bet: 0.9999999999}
  "? K bet": call
  "? J check": {check: 0.6666660631, bet: 0.3333339369}
  "? J bet": fold
