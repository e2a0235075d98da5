# A tour of the puzzles and their answers. Paths are relative to this file.
tasks:
  - puzzle: new21
    input: queries/new21.csv
    output: results/new21.csv
    answers: [probability, fraction]

  - puzzle: new21
    input: queries/new21-large.csv
    output: results/new21-large.csv
    answers: [probability, bust, exactly, expected_draws, expected_total]
    digits: 20

  - puzzle: josephus
    input: queries/josephus.csv
    output: results/josephus.csv
    answers: [survivor, removed]

  - puzzle: josephus
    input: queries/seats.csv
    output: results/seats.csv
    answers: [removed_at]

  - puzzle: benevolent-josephus
    input: queries/benevolent.csv
    output: results/benevolent.csv
    answers: [payment, rounds, finalists]

  - puzzle: mixed
    input: queries/mixed.csv
    output: results/mixed.csv
