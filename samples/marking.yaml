# Marks a class's answers. Three are wrong, so the exit status is 1.
tasks:
  - puzzle: new21
    input: queries/class.csv
    output: results/class.csv
    expect: claimed
    tolerance: 1e-5
