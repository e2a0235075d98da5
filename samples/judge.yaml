# Makes the answer file for an input of UVa 1176.
tasks:
  - puzzle: benevolent-josephus
    format: judge
    input: queries/uva1176.in
    output: results/uva1176.out
