/* Ziv's strategy: round a quick enclosure, and compute more digits only where it leaves doubt. */
#include "core/new21.h"

#include "core/new21_methods.h"

/* One rise resolves the tie rule's 10^-40, which is 133 bits. More only matter at its very edge. */
enum { GUARD_BITS = 32, BITS_PER_RISE = 120, MAX_RISES = 3 };

#define BIT(answer) (1U << NEW21_##answer)

/* Fills the answers that are 0 or 1 on the face of it, and returns their bits. */
static unsigned settle_plain(struct new21_game game, struct decimal *answers)
{
    unsigned plain = 0;
    bool certain;
    if (new21_is_foregone(game, &certain)) {
        plain |= BIT(PROBABILITY) | BIT(BUST);
        decimal_set_zero_or_one(&answers[NEW21_PROBABILITY], certain);
        decimal_set_zero_or_one(&answers[NEW21_BUST], !certain);
    }
    if (game.k == 0 || game.n < game.k || game.n - game.k >= game.max_pts) {
        plain |= BIT(EXACTLY);
        decimal_set_zero_or_one(&answers[NEW21_EXACTLY], game.k == 0 && game.n == 0);
    }
    if (game.k == 0) {
        plain |= BIT(EXPECTED_DRAWS) | BIT(EXPECTED_TOTAL);
        decimal_set_zero_or_one(&answers[NEW21_EXPECTED_DRAWS], false);
        decimal_set_zero_or_one(&answers[NEW21_EXPECTED_TOTAL], false);
    }
    return plain;
}

/* True if all that is within 2^-bits of `value`, relatively, rounds to the same `answer`. */
static bool round_approximation(struct decimal *answer, mpfr_srcptr value, unsigned bits,
                                struct precision precision)
{
    mpq_t middle, error, end;
    mpq_inits(middle, error, end, NULL);
    mpfr_get_q(middle, value);
    mpq_div_2exp(error, middle, bits - 1);

    struct decimal upper;
    mpq_sub(end, middle, error);
    decimal_round_exact(answer, end, precision);
    mpq_add(end, middle, error);
    decimal_round_exact(&upper, end, precision);
    mpq_clears(middle, error, end, NULL);
    return decimal_equal(answer, &upper);
}

static void solve_precisely(struct new21_game game, unsigned wanted, struct precision precision,
                            struct decimal *answers)
{
    const bool wants_means = wanted & (BIT(EXPECTED_DRAWS) | BIT(EXPECTED_TOTAL));
    const int digits = precision.places + (precision.fixed && wants_means ? 20 : 0);
    unsigned bits = (unsigned)digits * 10 / 3 + GUARD_BITS;

    mpfr_t values[NEW21_REAL_ANSWERS];
    for (int i = 0; i < NEW21_REAL_ANSWERS; i++)
        mpfr_init(values[i]);
    for (int rises = 0; wanted && rises <= MAX_RISES; rises++, bits += BITS_PER_RISE) {
        new21_approximate(game, wanted, bits, values);
        for (int i = 0; i < NEW21_REAL_ANSWERS; i++)
            if (wanted >> i & 1 && round_approximation(&answers[i], values[i], bits, precision))
                wanted &= ~(1U << i);
    }
    for (int i = 0; i < NEW21_REAL_ANSWERS; i++)
        mpfr_clear(values[i]);
}

void new21_solve(struct new21_game game, unsigned wanted, struct precision precision,
                 struct memo_view *memo, struct decimal answers[NEW21_REAL_ANSWERS])
{
    wanted &= ((1U << NEW21_REAL_ANSWERS) - 1) & ~settle_plain(game, answers);
    if (!wanted)
        return;
    struct ball balls[NEW21_REAL_ANSWERS];
    new21_enclose(game, wanted, memo, balls);
    for (int i = 0; wanted >> i; i++)
        if (wanted >> i & 1 && decimal_round_ball(&answers[i], balls[i], precision))
            wanted &= ~(1U << i);
    if (wanted)
        solve_precisely(game, wanted, precision, answers);
}
