# OSU's own lines. The messages are in the failures.yaml of bench.parse.

- code: too-few-ranks
  patterns: ['This test requires (?:exactly two|at least two|an even number of) processes']

- code: wrong-data
  patterns: ['^\d+ +\d[\d. ]+ Fail$|DATA VALIDATION ERROR']
