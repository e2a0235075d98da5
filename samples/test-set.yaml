# Makes ten tests for CSES 2164, with the corner cases in the first, and then their answers.
tasks:
  - puzzle: josephus
    grid: {players: 1..10^9, turn: 1..players}
    sample: 500
    split: 50
    answers: []
    format: judge
    layout: counted
    output: 'results/cses2164/{part}.in'

  - puzzle: josephus
    input: 'results/cses2164/*.in'
    format: judge
    layout: counted
    header: [players, turn]
    defaults: {interval: 2}
    answers: [removed]
    output: 'results/cses2164/{stem}.ans'
