"""Games that are too large to play out hand by hand, each by a method of its own."""
import itertools
from collections import Counter, defaultdict
from decimal import Decimal
from fractions import Fraction
from math import factorial, inf, perm, prod

import draws
import whole_game


def game_of(row):
    def number(name, default=None):
        return int(row[name]) if row[name] else default

    return {"faces": draws.faces_of(row["deck"] or row["die"]), "decks": number("decks", 1) if row["deck"] else 0,
            "k": number("k"), "n": number("n", inf), "max_draws": number("max_draws"), "draws": number("draws"),
            "rival_k": number("rival_k"), "hand": [], "soft_k": None}


def final_hands(game, cards):
    """The total of each hand that is stood on within n, and how many runs of faces lead to it."""
    finals, going = {}, {(): 1}
    while going:
        later = Counter()
        for hand, runs in going.items():
            hard, has_ace = sum(map(whole_game.value_of, hand)), "ace" in hand
            if hard > game["n"]:
                continue
            if not whole_game.draws_again(game, hard, has_ace) or len(hand) == game["max_draws"]:
                finals[hand] = whole_game.total_of(game, hard, has_ace)[0], runs
                continue
            for face in cards:
                if hand.count(face) < cards[face]:
                    later[tuple(sorted((*hand, face), key=str))] += runs
        going = later
    return finals


def weigh_parts(game, cards):
    """For each part of a final hand: the ways to draw those hands and pick it, by their size and total."""
    parts = defaultdict(Counter)
    for hand, (total, runs) in final_hands(game, cards).items():
        held = Counter(hand)
        ways = runs * prod(perm(cards[face], count) for face, count in held.items())
        for picks in itertools.product(*(range(count + 1) for count in held.values())):
            part = tuple((face, count) for face, count in zip(held, picks) if count)
            parts[part][len(hand), total] += ways * prod(perm(held[face], count) for face, count in part)
    return parts


def win(game):
    """Both draw from the whole deck, and the cards that both would hold are taken out by inclusion and exclusion."""
    cards = whole_game.deal(game)
    size = sum(cards.values())
    ours = weigh_parts(game, cards)
    theirs = weigh_parts({**game, "k": game["rival_k"], "max_draws": None}, cards)
    chance = sum(Fraction(ways, perm(size, length)) for (length, _), ways in ours[()].items())
    for part in ours.keys() & theirs.keys():
        not_won = Counter()
        for (length, total), ways in ours[part].items():
            for (other_length, other_total), other_ways in theirs[part].items():
                if other_total >= total:
                    not_won[length + other_length] += ways * other_ways
        weight = prod(Fraction((-1) ** count, factorial(count) * perm(cards[face], count)) for face, count in part)
        chance -= weight * sum(Fraction(ways, perm(size, length)) for length, ways in not_won.items())
    return chance


def expected_total(game):
    ends, _ = whole_game.play(game, whole_game.deal(game))
    return whole_game.mean(whole_game.tally(ends, lambda total, _: total))


def end_after(game, count):
    """For a fair die: the chance of each total that ends the game with just so many draws."""
    highest, ways = max(game["faces"]), [1]
    for _ in range(count):
        sums = [0, *itertools.accumulate(ways[:game["k"]])]
        ways = [sums[min(total, len(sums) - 1)] - sums[max(total - highest, 0)]
                for total in range(len(sums) - 1 + highest)]
    return {total: Fraction(ways[total], highest**count) for total in range(game["k"], len(ways))}


def sd_draws(game):
    """Backwards from the goal: the mean of the draws that are yet to come, and that of their square."""
    faces = game["faces"]
    weight, again = sum(faces.values()), faces[0]
    means, squares = defaultdict(Decimal), defaultdict(Decimal)
    for short in range(1, game["k"] + 1):
        steps = [(short - face, count) for face, count in faces.items() if face not in (0, "bust") and face < short]
        later = sum(count * means[left] for left, count in steps)
        means[short] = Decimal(weight + later) / (weight - again)
        later_squares = sum(count * squares[left] for left, count in steps)
        squares[short] = (weight + 2 * (later + again * means[short]) + later_squares) / (weight - again)
    variance = squares[game["k"]] - means[game["k"]] ** 2
    return variance.sqrt() if variance > Decimal(10) ** -380 else 0


def median_total(game):
    ends, _ = draws.play({"k": game["k"], "n": 0, "hand": "", "soft_k": ""}, game["faces"], True, Fraction)
    return whole_game.percentile(ends, 50)


METHODS = {
    "win": win,
    "expected_total": expected_total,
    "natural": lambda game: end_after(game, 2)[game["n"]],
    "chance": lambda game: sum(end_after(game, game["draws"]).values()),
    "sd_draws": sd_draws,
    "total_at_percentile": median_total,
}


def answer(row):
    return {"value": draws.printed(METHODS[row["wanted"]](game_of(row)), 30)}
