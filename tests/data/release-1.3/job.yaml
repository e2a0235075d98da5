tasks:
  - puzzle: benevolent-josephus
    grid: {players: [5, 10, 7]}
    split: 1
    handout: true
    output: 'sheets/{part}.csv'
  - puzzle: benevolent-josephus
    input: 'inbox/*.csv'
    expect: claim
    split: 1
    output: 'marked/{stem}-{part}.csv'
    failure_note: 'marked/{stem}.txt'
    scores: marked/scores.csv
    scores_by: '{stem}'
