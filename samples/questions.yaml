# Makes 1,000 questions in words, each with its exact answer. Another seed gives others.
tasks:
  - puzzle: josephus
    grid: {players: 5..5000, interval: 2..100, start: 1..players}
    sample: 1000
    seed: 1
    answers: [question, survivor]
    output: results/questions.jsonl
