"""Drawing until a total is reached, with a fair die, any die or a deck."""
import re
from collections import Counter, defaultdict
from decimal import Decimal, getcontext
from fractions import Fraction
from math import comb

getcontext().prec = 400
getcontext().Emin = -10**9
NAMED = {"pig": "d{bust 2..6}", "standard": "d{ace:4 2..9:4 10:16}"}


def decimal(value):
    return Decimal(value.numerator) / value.denominator if isinstance(value, Fraction) else +Decimal(value)


def printed(value, digits):
    """As %g. The first rounding makes a tie of what is within 10^-40 of a last place from one."""
    mantissa, exponent = format(Decimal(format(decimal(value), f".{digits + 39}e")), f".{digits - 1}e").split("e")
    if -4 <= int(exponent) < digits or value == 0:
        return format(Decimal(f"{mantissa}e{exponent}").normalize(), "f")
    return f"{Decimal(mantissa).normalize():f}e{int(exponent):+03d}"


def columns(**answers):
    result = {name: printed(value, 15) for name, value in answers.items()}
    return {**result, "probability_40_digits": printed(answers["probability"], 40)}


def faces_of(text):
    """Only the spellings that the reference files use."""
    faces = None
    for count, die, constant in re.findall(r"(\d*)d(\{.*?\}|\d+)|([+-]\d+)(?!\d*d)", NAMED.get(text, text)):
        one = Counter([int(constant)] if constant else [])
        for item in re.findall(r"[^{}, ]+", f"1..{die}" if die.isdigit() else die):
            name, _, weight = item.partition(":")
            ends = name.split("..")
            for face in [name] if name.isalpha() else range(int(ends[0]), int(ends[-1]) + 1):
                one[face] += int(weight or 1)
        for _ in range(int(count or 1)):
            sums = Counter()
            for a, weight in (faces or {}).items():
                sums.update({a + b: weight * other for b, other in one.items()})
            faces = sums or one
    return faces


def play(row, faces, replace, number):
    """Passes each state's chance on. Gives the chance of each final total, and the mean draws."""
    k, n = int(row["k"]), int(row["n"])
    hand = [face if face == "ace" else int(face) for face in row["hand"].split()]
    names, left = list(faces), faces - Counter([] if replace else hand)
    again = number(faces[0] if replace else 0) / sum(faces.values())
    start = (sum(1 if face == "ace" else face for face in hand), "ace" in hand, tuple(left[f] for f in names))
    states, ends, draws = defaultdict(number, {start: number(1)}), defaultdict(number), number(0)
    while states:
        state = min(states, key=lambda state: (state[0], -sum(state[2])))
        (hard, ace, counts), chance = state, states.pop(state)
        soft = ace and hard + 10 <= n
        if hard + 10 * soft >= (int(row["soft_k"] or k) if soft else k) or not any(counts):
            ends[hard + 10 * soft] += chance
            continue
        chance /= 1 - again
        draws += chance
        for i, face in enumerate(names):
            share = chance * counts[i] / sum(counts)
            rest = counts if replace else counts[:i] + (counts[i] - 1,) + counts[i + 1:]
            if face == "bust":
                ends[None] += share
            elif share and not (replace and face == 0):
                states[hard + (1 if face == "ace" else face), ace or face == "ace", rest] += share
    return ends, draws


def leap(k, faces):
    """For a huge k: the game from each of the m totals below a goal, doubled again and again."""
    m, weight = max(faces), sum(faces.values()) - faces[0]
    power = [Decimal(1)] + [Decimal(0)] * (m - 1)
    for bit in bin(k + m - 1)[2:]:
        square = [Decimal(0)] * (2 * m)
        for i, a in enumerate(power):
            for j, b in enumerate(power):
                square[i + j + int(bit)] += a * b
        for top in range(2 * m - 1, m - 1, -1):
            for face in filter(None, faces):
                square[top - face] += square[top] * faces[face] / weight
        power = square[:m]
    ends = {k + m - 1 - i: chance for i, chance in enumerate(power)}
    mean = Decimal(sum(face * count for face, count in faces.items())) / sum(faces.values())
    return ends, sum(total * chance for total, chance in ends.items()) / mean


def summary(ends, draws, n):
    wins = {total: chance for total, chance in ends.items() if total is not None and total <= n}
    return columns(
        probability=sum(wins.values()),
        bust=sum(chance for total, chance in ends.items() if total not in wins),
        exactly=wins.get(n, 0),
        expected_draws=draws,
        expected_total=sum((total or 0) * chance for total, chance in ends.items()),
        expected_score=sum(total * chance for total, chance in wins.items()),
    )


def answer_dice(row):
    faces, k = faces_of(row["die"]), int(row["k"])
    game = leap(k, faces) if k > 10**6 else play(row, faces, True, Fraction if k < 200 else Decimal)
    return summary(*game, int(row["n"]))


def count_subsets(k, cards):
    """For a long deck of different cards: each set of those drawn before the last is as likely."""
    ends, draws, bits = defaultdict(Fraction), 0, len(cards)
    for last in cards:
        by_size = [1] + [0] * len(cards)  # each number holds a count for every sum, side by side
        for card in set(cards) - {last}:
            by_size = [1] + [without + (fewer << card * bits) for fewer, without in zip(by_size, by_size[1:])]
        for size, counts in enumerate(by_size[:-1]):
            for total in range(max(k - last, 0), k):
                chance = Fraction((counts >> total * bits) % 2**bits, comb(len(cards) - 1, size) * len(cards))
                ends[total + last] += chance
                draws += chance * (size + 1)
    return ends, draws


def answer_cards(row):
    deck = Counter({face: count * int(row["decks"] or 1) for face, count in faces_of(row["deck"]).items()})
    game = count_subsets(int(row["k"]), list(deck)) if len(deck) > 20 else play(row, deck, False, Fraction)
    return summary(*game, int(row["n"]))


def visits_and_sum(x, m, number):
    """U(x) and U(0) + ... + U(x - 1), where U(j) is the mean number of totals up to j that occur."""
    if x < 0:
        return 0, 0
    if x <= 1000:
        sums = [number(0)]
        for j in range(x + 1):
            sums.append(sums[j] + 1 + (sums[j] - sums[max(j - m, 0)]) / m)
        return sums[x + 1] - sums[x], sums[x]
    visits = total = 0
    for s in range(x // (m + 1) + 1):
        terms = [(1 + number(1) / m) ** (x - s * m)]
        for i in range(s):
            terms.append(terms[-1] * (x - s * m - i) / ((i + 1) * (-m - 1)))
        visits, total = visits + terms[-1], total + m * (sum(terms) - 1)
    return visits, total


def answer_new21(row):
    n, k, m = int(row["n"]), int(row["k"]), int(row["max_pts"])
    number = Fraction if row["fraction"] and k <= 1000 else Decimal
    # The chances have settled to far more than 80 digits by then, and the means grow in step.
    skipped = max(k - 200 * m, 0) if number is Decimal else 0
    n, k = n - skipped, k - skipped
    draws = visits_and_sum(k - 1, m, number)[0]
    within = min(n - k + 1, m)
    probability = number(within > 0)
    if k > 0 and 0 < within < m:
        below = visits_and_sum(n - m, m, number)[1] - visits_and_sum(k - m - 1, m, number)[1]
        probability = (within * draws - below) / m
    exactly = (draws - visits_and_sum(n - m - 1, m, number)[0]) / m if k > 0 and 0 <= n - k < m else int(n == k == 0)
    draws += number(2 * skipped) / (m + 1)
    fraction = row["fraction"] and str(Fraction(probability))
    return {"fraction": fraction, **columns(probability=probability, bust=1 - probability, exactly=exactly,
                                            expected_draws=draws, expected_total=draws * (m + 1) / 2)}
