#include "solver/new21/fast.h"

#include "base/memory.h"
#include "solver/new21/table.h"

/* Past this, the sums have lost more bits than the limits of a large die have gained. */
enum { MAX_SERIES_WINDOWS = 21 };

struct series {
    const struct ball_constants *constants;
    uint64_t m;
    struct ball log_a, a_to_m;                  /* a = 1 + 1/m */
    struct ball ratios[MAX_SERIES_WINDOWS + 1]; /* -1 / (i (m + 1)) */
};

struct sums {
    struct ball u;       /* U(x) */
    struct ball g_below; /* G(x - m) */
};

/* a^exponent, for an exponent of at most m. */
static struct ball power_of_a(const struct series *series, uint64_t exponent)
{
    return ball_exp(ball_multiply(ball_whole(exponent), series->log_a), series->constants);
}

static void series_init(struct series *series, uint64_t m, uint64_t windows)
{
    series->constants = ball_constants();
    series->m = m;
    series->log_a = ball_log_ratio(m, series->constants);
    series->a_to_m = windows > 0 ? power_of_a(series, m) : ball_exact(0);
    if (windows > 0)
        series->ratios[1] = ball_scale(ball_reciprocal(m + 1), -1);
    for (uint64_t i = 2; i <= windows; i++)
        series->ratios[i] = ball_multiply(series->ratios[1], series->constants->reciprocals[i]);
}

static struct sums sums_at(const struct series *series, uint64_t x)
{
    uint64_t count = x % series->m;
    struct ball power = power_of_a(series, count);
    struct sums sums = {.u = power, .g_below = ball_exact(0)};
    if (x < series->m)
        return sums;

    sums.u = ball_exact(0);
    for (uint64_t s = x / series->m; s > 0; s--) {
        if (count >= s) {
            struct ball term = power;
            struct ball earlier_terms = ball_exact(-1);
            for (uint64_t i = 1; i <= s; i++) {
                earlier_terms = ball_add(earlier_terms, term);
                term = ball_multiply(term,
                                     ball_multiply(ball_whole(count - i + 1), series->ratios[i]));
            }
            sums.u = ball_add(sums.u, term);
            sums.g_below = ball_add(sums.g_below, earlier_terms);
        }
        count += series->m;
        power = ball_multiply(power, series->a_to_m);
    }
    sums.u = ball_add(sums.u, power);
    return sums;
}

static void enclose_by_series(struct new21_game game, unsigned wanted, struct ball *answers)
{
    const uint64_t n = game.n;
    const uint64_t m = game.max_pts;
    struct series series;
    series_init(&series, m, new21_windows(game));
    const struct ball per_face = ball_reciprocal(m);
    const struct ball one = ball_exact(1);
    const struct sums stop = sums_at(&series, game.k - 1);
    answers[NEW21_EXPECTED_DRAWS] = stop.u;

    if (wanted & NEW21_CHANCES) {
        const struct ball fraction = ball_multiply(ball_whole(n - game.k + 1), per_face);
        struct ball probability = ball_multiply(fraction, stop.u);
        if (n > m) {
            const struct sums back = sums_at(&series, n - m);
            const struct ball g = ball_add(ball_subtract(back.g_below, one), back.u);
            probability = ball_subtract(ball_add(probability, stop.g_below), g);
        }
        answers[NEW21_PROBABILITY] = probability;
        answers[NEW21_BUST] = ball_subtract(one, probability);
    }
    if (bits_have(wanted, NEW21_EXACTLY)) {
        const struct ball too_low = n > m ? sums_at(&series, n - m - 1).u : ball_exact(0);
        answers[NEW21_EXACTLY] = ball_multiply(ball_subtract(stop.u, too_low), per_face);
    }
}

static struct ball product_of(uint64_t a, uint64_t b)
{
    return ball_multiply(ball_whole(a), ball_whole(b));
}

static void enclose_by_limits(struct new21_game game, unsigned wanted, struct ball *answers)
{
    const uint64_t m = game.max_pts;
    const uint64_t d = game.n - game.k;
    /* Every limit has the factor 1 / (m + 1), so that carries the distance from them. */
    const struct ball reciprocal = ball_reciprocal(m + 1);
    const int settled_bits = (int)MIN(new21_settled_bits(game), 128);
    const struct ball per_pair = ball_widen(reciprocal, ldexp(reciprocal.high, -settled_bits));
    const struct ball unit = ball_multiply(ball_reciprocal(m), per_pair);
    if (bits_have(wanted, NEW21_PROBABILITY))
        answers[NEW21_PROBABILITY] = ball_multiply(product_of(d + 1, 2 * m - d), unit);
    if (bits_have(wanted, NEW21_BUST))
        answers[NEW21_BUST] = ball_multiply(product_of(m - d, m - d - 1), unit);
    if (bits_have(wanted, NEW21_EXACTLY))
        answers[NEW21_EXACTLY] = ball_multiply(ball_whole(2 * (m - d)), unit);
    const struct ball overshoot = ball_multiply(ball_whole(m - 1), ball_reciprocal(3));
    answers[NEW21_EXPECTED_DRAWS] =
        ball_multiply(ball_add(ball_whole(game.k), overshoot), ball_scale(per_pair, 2));
}

static void enclose(struct new21_game game, unsigned wanted, struct memo_view *memo,
                    struct ball *answers)
{
    const bool settled = new21_settled_bits(game) >= NEW21_SETTLED_BITS;
    const bool is_in_table = !settled && new21_look_up(game, wanted, memo, answers);
    if (!is_in_table) {
        if (settled || new21_windows(game) > MAX_SERIES_WINDOWS)
            enclose_by_limits(game, wanted, answers);
        else
            enclose_by_series(game, wanted, answers);
    }
    if (bits_have(wanted, NEW21_EXPECTED_TOTAL))
        answers[NEW21_EXPECTED_TOTAL] = ball_multiply(
            answers[NEW21_EXPECTED_DRAWS], ball_scale(ball_whole(game.max_pts + 1), 0.5));
}

#ifdef __x86_64__
/* The same code, with fma() as one instruction. Baseline x86-64 has to call the C library. */
__attribute__((target("fma"), flatten)) static void enclose_with_fma(struct new21_game game,
                                                                     unsigned wanted,
                                                                     struct memo_view *memo,
                                                                     struct ball *answers)
{
    enclose(game, wanted, memo, answers);
}
#endif

void new21_enclose(struct new21_game game, unsigned wanted, struct memo_view *memo,
                   struct ball answers[NEW21_REAL_ANSWERS])
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("fma")) {
        enclose_with_fma(game, wanted, memo, answers);
        return;
    }
#endif
    enclose(game, wanted, memo, answers);
}
