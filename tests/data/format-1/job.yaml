threads: 2
memo_limit: 1M
tasks:
  - puzzle: josephus
    input: 'inbox/*.csv'
    output: 'results/{stem}.csv'
    columns: {players: Size}
    defaults: {interval: 3}
    expect: claim
    output_dialect: excel-semicolon
  - puzzle: new21
    grid: {n: 21, k: 15..19:2, max_pts: [6, 10]}
    answers: [probability, fraction]
    decimals: 4
    output: results/sweep.tsv
