"""Draws games at random, and compares all their answers with those of playing them out.

usage: whole_games.py FIRST-SEED COUNT
"""
import csv
import io
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "reference"))
import draws  # noqa: E402
import whole_game  # noqa: E402

WHOLE_ANSWERS = ["total_at_percentile", "draws_at_percentile", "best_k", "best_k_against", "fraction"]
RUNS = [["--digits", "15"], ["--digits", "100", "--no-memo"], ["--digits", "3", "--memo-limit", "20K", "-j3"]]


def draw_hand(draw, cards):
    hand = draw.sample(cards, min(draw.choice([0, 0, 1, 2]), len(cards)))
    for face in hand:
        cards.remove(face)
    return hand


def draw_game(seed):
    draw = random.Random(seed)
    decks = draw.choice([0, 0, 1, 2])
    stride = draw.choice([1, 1, 1, 3])
    faces = Counter(stride * draw.randint(1, 9 // stride) for _ in range(draw.randint(1, 5)))
    faces.update(face for face in [0, "ace", "bust"] if draw.random() < 0.3)
    cards = [face for face in faces.elements() if face != "bust"]

    def maybe(value):
        return draw.choice([value, None])

    k = draw.randint(0, 20)
    game = {
        "faces": faces, "decks": decks, "k": k, "n": max(k + draw.randint(-3, 12), 0),
        "hand": draw_hand(draw, cards), "soft_k": maybe(draw.randint(0, k + 12)),
        "max_draws": maybe(draw.choice([0, 1, 2, 3, 5, 9, 30])),
        "percentile": draw.choice([1, 25, 50, 50, 90, 99, 100]),
        "rival_k": max(k + draw.randint(-6, 4), 0), "rival_hand": draw_hand(draw, cards),
        "rival_soft_k": maybe(draw.randint(0, k + 12)),
    }
    # Most totals and numbers of draws cannot occur, so ask about one that can.
    ends, _ = whole_game.play(game, whole_game.deal(game, game["hand"], game["rival_hand"]))
    total, count, _ = draw.choice(list(ends)[:40])
    total = (total or 0) + draw.choice([0, 0, 0, 1])
    game["total"], game["draws"] = draw.choice([(total, None), (None, count), (total, count)])
    return game


def spell(game):
    row = {name: value for name, value in game.items() if name not in ["faces", "decks"]}
    row.update({name: " ".join(map(str, game[name])) for name in ["hand", "rival_hand"]})
    faces = "d{" + " ".join(f"{face}:{count}" for face, count in game["faces"].items()) + "}"
    return {**row, "deck": faces, "decks": game["decks"]} if game["decks"] else {**row, "die": faces}


def solve(puzzle, rows, answers, flags):
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    ended = subprocess.run(["puzzlebatch", "solve", puzzle, "-q", "--answers", ",".join(answers), *flags],
                           input=text.getvalue(), text=True, capture_output=True)
    assert ended.returncode < 2, ended.stderr
    return list(csv.DictReader(io.StringIO(ended.stdout)))


def check(puzzle, games):
    truths = [whole_game.answer(game, game["n"] + 3) for game in games]
    rows = [spell(game) for game in games]
    # The one answer that a row may lack would take the others with it.
    for answers in [[name for name in truths[0] if name != "draws_at_percentile"], ["draws_at_percentile"]]:
        for flags in RUNS:
            for truth, found in zip(truths, solve(puzzle, rows, answers, flags), strict=True):
                for name in answers:
                    wanted = truth[name] if name in WHOLE_ANSWERS else draws.printed(truth[name], int(flags[1]))
                    assert found[name] == ("" if wanted is None else str(wanted)), f"{name} is {wanted}: {found}"


def main(first_seed, count):
    games = [draw_game(seed) for seed in range(first_seed, first_seed + count)]
    check("dice", [game for game in games if not game["decks"]])
    check("cards", [game for game in games if game["decks"]])


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
