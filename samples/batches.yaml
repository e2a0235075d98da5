# Makes questions and a batch of requests, and scores the batch results of three models in one
# table, by model and by the size of the circle. Some replies are wrong, so the exit status is 1.
tasks:
  - puzzle: josephus
    grid: {players: [7, 9, 41, 88, 250, 999], interval: [3, 10]}
    answers: [id, question]
    instruction: Put the seat in \boxed{}.
    output: results/batch/questions.jsonl

  - puzzle: josephus
    input: results/batch/questions.jsonl
    answers: []
    output_format: judge
    line: >-
      {{"custom_id": {id:json}, "method": "POST", "url": "/v1/chat/completions", "body":
      {{"model": "gpt-4o-mini", "messages": [{{"role": "user", "content": {question:json}}}]}}}}
    output: results/batch/requests.jsonl

  # Each model has a folder, with its results from Gemini, Anthropic or OpenAI, and any retries.
  - puzzle: josephus
    input: queries/runs/*/*.jsonl
    questions: results/batch/questions.jsonl
    output: results/batch/marked/{dir}/{stem}.jsonl
    scores: results/batch-scores.csv
    scores_by: ['{dir}', 'players:magnitude']
    attempts: last # should a reply that was cut off be asked for again
