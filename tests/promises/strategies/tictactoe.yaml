X:
  b2 a1 c3 a3 a2 b1: c2
  b2 a1 c3 a3 a2 c1: b1
  b2 a1 c3 a3 a2 c2: b1
  b2 a1 c3 a3 a2 b3: c2
  b2 a1 c3 a3 a2 b1 c1 c2: b3
  b2 a1 c3 a3 a2 b1 c1 b3: c2
  b2 a1 c3 a3 a2 b1 b3 c2: c1
  b2 a1 c3 a3 a2 c1 b1 c2: b3
  b2 a1 c3 a3 a2 c1 b1 b3: c2
  b2 a1 c3 a3 a2 c1 b3 c2: b1
  b2 a1 c3 a3 a2 c2 b1 b3: c1
  b2 a1 c3 a3 a2 c2 c1 b3: b1
O:
  b2 a1 c3 a3 a2: c2
  b2 a1 c3 a3 a2 b1 c1: c2
  b2 a1 c3 a3 a2 b1 b3: c1
  b2 a1 c3 a3 a2 c1 b1: c2
  b2 a1 c3 a3 a2 c1 b3: b1
  b2 a1 c3 a3 a2 c2 b1: b3
  b2 a1 c3 a3 a2 c2 c1: b1
  b2 a1 c3 a3 a2 c2 b3: b1
  b2 a1 c3 a3 a2 b3 b1: c2
  b2 a1 c3 a3 a2 b3 c1: c2
