# The blackjack dealer's table for one deck: how each up card ends, when the dealer stands on
# soft 17 (soft_k 17) and when the dealer hits it (soft_k 18).
tasks:
  - puzzle: cards
    grid:
      soft_k: [17, 18]
      hand: [2, 3, 4, 5, 6, 7, 8, 9, 10, ace]
    defaults: {deck: standard, k: 17, n: 21}
    answers: [bust, exactly, expected_score]
    decimals: 6
    output: results/dealer.csv
