"""A game with a die or a deck, played out draw by draw in fractions, and all that can be asked of it.

A game is a dictionary of its parameters, with `faces` as a Counter and `hand` as a list.
"""
from collections import Counter, defaultdict
from fractions import Fraction

from draws import decimal

LOST = None
NEGLIGIBLE = Fraction(1, 10**160)


def total_of(game, hard, has_ace):
    is_soft = has_ace and hard + 10 <= game["n"]
    return hard + 10 * is_soft, is_soft


def draws_again(game, hard, has_ace):
    total, is_soft = total_of(game, hard, has_ace)
    return total < (game["soft_k"] if is_soft and game["soft_k"] is not None else game["k"])


def value_of(face):
    return 1 if face == "ace" else face


def play(game, cards):
    """The chance of each (total, draws, cards left), and whether no game was left unfinished.

    Zeros can keep a die's game going for ever, so it is dropped once its chance is negligible.
    """
    names = list(cards)
    start = (sum(map(value_of, game["hand"])), "ace" in game["hand"], tuple(cards.values()))
    states, ends, draws = {start: Fraction(1)}, defaultdict(Fraction), 0
    while states and (sum(states.values()) > NEGLIGIBLE or game["max_draws"] is not None or 0 not in names):
        later = defaultdict(Fraction)
        for (hard, has_ace, counts), chance in states.items():
            if not draws_again(game, hard, has_ace) or draws == game["max_draws"] or not any(counts):
                ends[total_of(game, hard, has_ace)[0], draws, counts] += chance
                continue
            for i, face in enumerate(names):
                share = chance * counts[i] / sum(counts)
                left = counts[:i] + (counts[i] - 1,) + counts[i + 1:] if game["decks"] else counts
                if share and face == "bust":
                    ends[LOST, draws + 1, left] += share
                elif share:
                    later[hard + value_of(face), has_ace or face == "ace", left] += share
        states, draws = later, draws + 1
    return ends, not states


def deal(game, *hands):
    cards = Counter({face: count * max(game["decks"], 1) for face, count in game["faces"].items()})
    return cards - sum(map(Counter, hands), Counter()) if game["decks"] else cards


def without_zeros(game):
    """Where only totals matter and the draws have no limit, a die's zeros change nothing."""
    if game["decks"] or game["max_draws"] is not None:
        return game
    return {**game, "faces": Counter({face: count for face, count in game["faces"].items() if face != 0})}


def tally(ends, key):
    chances = defaultdict(Fraction)
    for (total, draws, _), chance in ends.items():
        chances[key(total, draws)] += chance
    return chances


def mean(chances):
    return sum(value * chance for value, chance in chances.items())


def deviation(chances):
    return decimal(mean({value**2: chance for value, chance in chances.items()}) - mean(chances) ** 2).sqrt()


def percentile(chances, wanted):
    so_far = 0
    for value in sorted(chances):
        so_far += chances[value]
        if so_far >= Fraction(wanted, 100):
            return value
    return None


def is_bust(game, total):
    return total is LOST or total > game["n"]


def expected_score(game):
    game = without_zeros(game)
    ends, _ = play(game, deal(game, game["hand"], game["rival_hand"]))
    return mean(tally(ends, lambda total, _: 0 if is_bust(game, total) else total))


def answer_alone(game):
    ends, is_whole = play(game, deal(game, game["hand"], game["rival_hand"]))
    exact = without_zeros(game)
    exact_ends, _ = play(exact, deal(exact, game["hand"], game["rival_hand"]))
    totals = tally(exact_ends, lambda total, _: total or 0)
    scores = tally(exact_ends, lambda total, _: 0 if is_bust(game, total) else total)
    draws = tally(ends, lambda _, count: count)

    def chance(total, count):
        if count is None:
            return totals.get(total, 0)
        return tally(ends, lambda t, d: total in (None, t or 0) and d == count)[True]

    probability = tally(exact_ends, lambda total, _: is_bust(game, total))[False]
    return {
        "probability": probability, "bust": 1 - probability, "fraction": str(probability),
        "expected_draws": mean(draws), "expected_total": mean(totals), "expected_score": mean(scores),
        "chance": chance(game["total"], game["draws"]),
        "natural": tally(ends, lambda total, count: (total, count + len(game["hand"])) == (game["n"], 2))[True],
        "sd_total": deviation(totals), "sd_draws": deviation(draws), "sd_score": deviation(scores),
        "total_at_percentile": percentile(totals, game["percentile"]),
        "draws_at_percentile": percentile(draws, game["percentile"]) if is_whole or game["percentile"] < 100 else None,
    }


def duel(game, rival_ends):
    """`rival_ends` remembers the rival's games, by the cards that they begin with."""
    rival = without_zeros({**game, "k": game["rival_k"], "soft_k": game["rival_soft_k"],
                           "hand": game["rival_hand"], "max_draws": None})
    game = without_zeros(game)
    cards = deal(game, game["hand"], game["rival_hand"])
    outcomes = dict.fromkeys(["win", "tie", "lose"], Fraction(0))
    for (total, _, left), chance in play(game, cards)[0].items():
        if is_bust(game, total):
            outcomes["lose"] += chance
            continue
        if left not in rival_ends:
            rest = Counter(dict(zip(cards, left))) if game["decks"] else rival["faces"]
            rival_ends[left] = tally(play(rival, +rest)[0], lambda other, _: other)
        for other, share in rival_ends[left].items():
            outcome = "win" if is_bust(game, other) or other < total else "tie" if other == total else "lose"
            outcomes[outcome] += chance * share
    return outcomes


def least_best(worth, top):
    worths = [worth(k) for k in range(top + 1)]
    return worths.index(max(worths))


def answer(game, top_k):
    """No k above `top_k` is tried for the best."""
    rival_ends = {}

    def lead(k):
        outcomes = duel({**game, "k": k}, rival_ends)
        return outcomes["win"] - outcomes["lose"]

    return {**answer_alone(game), **duel(game, rival_ends), "best_k_against": least_best(lead, top_k),
            "best_k": least_best(lambda k: expected_score({**game, "k": k}), top_k)}
