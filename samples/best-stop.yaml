# Roll 2d6 as often as you like, and score your total unless it passes 21. Where should you stop?
tasks:
  - puzzle: dice
    grid: {k: 10..20}
    defaults: {die: 2d6, n: 21}
    answers: [bust, expected_score, best_k]
    decimals: 6
    output: results/best-stop.csv
