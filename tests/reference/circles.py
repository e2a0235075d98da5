"""The Josephus games, by the textbook recurrence or by tracing a count back to the first lap."""


def removed(players, interval, turn):
    if interval == 1:
        return turn
    if players <= 30 * interval:
        seat = -1
        for left in range(players - turn + 1, players + 1):
            seat = (seat + interval) % left
        return seat + 1
    count = turn * interval
    while count > players:
        count += (count - players - 1) // (interval - 1) - players
    return count


def answer_josephus(row):
    players, interval = int(row["players"]), int(row["interval"])
    return {
        "survivor": removed(players, interval, players),
        "removed": removed(players, interval, int(row["turn"])),
    }


def answer_benevolent(row):
    players, interval = int(row["players"]), int(row["interval"])
    coins, rounds = 0, 1
    while (survivor := removed(players, interval, players)) < players:
        coins, rounds, players = coins + players - survivor, rounds + 1, survivor
    return {"payment": coins + 2 * players, "rounds": rounds, "finalists": players}
