# Finds the claim in each reply, grades it, and scores each model. The replies are made up, and
# some are wrong, so the exit status is 1.
tasks:
  - puzzle: josephus
    input: queries/replies.jsonl
    columns: {players: meta.n, interval: meta.k}
    expect: reply
    extract: true
    output: results/replies.jsonl
    scores: results/model-scores.csv
    scores_by: [model]
