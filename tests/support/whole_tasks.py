"""Draws whole tasks at random, runs them amid failing writes and users' changes, and checks the files.

usage: whole_tasks.py FIRST-SEED COUNT

Whatever the features of a task are, these must hold:
  - its answers are those of a plain run, from CSV to standard output;
  - nothing that a person wrote is lost, and nothing else gets a backup;
  - a table of scores has the inputs that are there, and one that fails as it last was;
  - a result is the earlier one or the whole new one, and a status below 2 means the new one.
"""
import collections
import csv
import gzip
import io
import itertools
import json
import os
import random
import resource
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import openpyxl
import xlsxwriter

STEMS = ["week", "week-1", "week_1", "week-r", "class-3b", "a b", "[x]", "-", "é"]
NAMED_FORMATS = ["csv", "csv.gz", "jsonl", "xlsx"]
USERS_FILES = ["in/week.txt", "in/week_1.txt", "in/sub/week.txt", "out/week_9.csv", "out/week.tmp"]
COLUMNS = ["players", "interval", "claim"]
SET_SIZE = 4
LONG_ORDER = 300000

csv.field_size_limit(sys.maxsize)


def write_input(path, columns, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".xlsx":
        with xlsxwriter.Workbook(path) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate([columns, *rows]):
                sheet.write_row(number, 0, row)
        return
    if path.suffix == ".jsonl":
        lines = [json.dumps(dict(zip(columns, row))) for row in rows]
    elif path.suffix == ".in":
        lines = [" ".join(map(str, row)) for row in rows]
    else:
        lines = [",".join(map(str, row)) for row in [columns, *rows]]
    text = "".join(line + "\n" for line in lines).encode()
    path.write_bytes(gzip.compress(text) if path.suffix == ".gz" else text)


def read_column(path, name):
    """As texts. A file that is torn raises an error, or gives too few."""
    if path.suffix == ".xlsx":
        header, *rows = openpyxl.load_workbook(path).active.values
        return [str(dict(zip(header, row)).get(name)) for row in rows]
    text = (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode()
    assert text.endswith("\n"), f"{path} has no last line end"
    if path.suffix == ".out":
        return text.splitlines()
    if path.suffix == ".jsonl":
        values = [json.loads(line).get(name) for line in text.splitlines()]
        return [" ".join(map(str, value)) if isinstance(value, list) else str(value) for value in values]
    return [row.get(name) for row in csv.DictReader(io.StringIO(text))]


class Task:
    """One task, the user's files around it, and what its results should hold."""

    def __init__(self, seed):
        self.random = draw = random.Random(seed)
        self.source = draw.choice(["named", "named", "named", "named", "judge", "grid", "no columns"])
        self.format = draw.choice([*NAMED_FORMATS, "out"])
        self.answer = "order" if self.source == "no columns" else draw.choice(["survivor", "survivor", "order"])
        self.is_long = self.answer == "order" and self.format != "xlsx" and draw.random() < 0.4
        self.split = draw.choice([0, 0, 2, 150])
        self.has_scores = self.source == "named" and self.answer == "survivor" and draw.random() < 0.6
        self.replies = draw.choice([None, "rows", "form"]) if self.has_scores else None
        self.shares_table = self.has_scores and draw.random() < 0.6
        self.keys = {"puzzle": "josephus", "answers": [self.answer]}
        self.rows = {}
        self.scores = {}
        self.earlier = {}
        self.notes = set()
        self.broken = set()
        self.edits = []
        if self.replies:
            self.draw_questions()
        self.draw_inputs()
        self.draw_outputs()
        Path("job.yaml").write_text(json.dumps({"threads": draw.choice([1, 2, 5]), "tasks": [self.keys]}))
        Path("in/sub").mkdir(parents=True, exist_ok=True)
        Path("out").mkdir()
        for name in draw.sample(USERS_FILES, 3):
            Path(name).write_text("the user's own\n")

    def draw_questions(self):
        """Three sets of them, which the program itself makes into handouts."""
        draw = self.random
        self.questions = [[draw.randint(1, 40), draw.randint(1, 9)] for _ in range(3 * SET_SIZE)]
        extension = draw.choice(NAMED_FORMATS)
        subprocess.run(["puzzlebatch", "solve", "josephus", "--header", "false", "--handout", "true",
                        "--split", str(SET_SIZE), "-o", f"asked/{{part}}.{extension}"],
                       input="".join(f"{n},{k}\n" for n, k in self.questions), text=True, check=True)
        self.keys["questions"] = "asked/*"
        self.keys["attempts"] = "mean"
        if self.replies == "form":
            self.keys["reply_columns"] = "Q*"

    def fill_with_replies(self, path):
        """Each row that is kept for it is the query, the claim, and the number of the question."""
        draw = self.random
        if self.replies == "form":
            sets = draw.choices(range(3), k=draw.randint(1, 2))
            numbers = [SET_SIZE * each + i for each in sets for i in range(SET_SIZE)]
        else:
            numbers = draw.choices(range(3 * SET_SIZE), k=draw.randint(1, 5 if self.split == 2 else 400))
        rows = self.rows[path] = [[*self.questions[number], draw.randint(1, 3), number] for number in numbers]
        if self.replies == "form":
            claims = [row[2] for row in rows]
            write_input(path, ["set", *(f"Q{i + 1}" for i in range(SET_SIZE))],
                        [[each + 1, *claims[SET_SIZE * i:][:SET_SIZE]] for i, each in enumerate(sets)])
        else:
            write_input(path, ["set", "id", "answer"],
                        [[row[3] // SET_SIZE + 1, row[3] % SET_SIZE + 1, row[2]] for row in rows])

    def draw_inputs(self):
        draw = self.random
        self.players = LONG_ORDER if self.is_long else 9
        if self.source == "grid":
            self.keys["grid"] = {"players": f"{self.players}..{self.players + 2}", "interval": 3}
            self.rows[None] = [[self.players + i, 3] for i in range(3)]
            return
        extensions = {"named": NAMED_FORMATS, "judge": ["in"], "no columns": ["jsonl"]}[self.source]
        self.keys["input"] = "in/**/*.{csv,csv.gz,jsonl,xlsx,in,out}"
        if self.source == "judge":
            self.keys["input_format"] = "judge"
        if self.source == "no columns":
            self.keys["defaults"] = {"players": self.players, "interval": 3}
        names = STEMS[:4] if draw.random() < 0.6 else STEMS
        for stem in draw.sample(names, 1 if self.is_long else 3):
            folder = draw.choice(["in", "in", "in", "in/sub"])
            is_like_result = self.format in extensions and draw.random() < 0.7
            self.fill(Path(folder, f"{stem}.{self.format if is_like_result else draw.choice(extensions)}"))

    def fill(self, path):
        if self.replies:
            self.fill_with_replies(path)
            return
        draw = self.random
        count = draw.randint(1, 5 if self.split == 2 or self.answer == "order" else 400)
        rows = [[draw.randint(1, 40), draw.randint(1, 9), draw.randint(1, 3)] for _ in range(count)]
        if self.is_long:
            rows[0][0] = LONG_ORDER
        if self.source == "no columns":
            rows = [[self.players, 3]] * min(count, 2)
        width = {"named": 3, "judge": 2, "no columns": 0}[self.source]
        write_input(path, COLUMNS[:width], [row[:width] for row in rows])
        self.rows[path] = rows

    def draw_outputs(self):
        draw = self.random
        folder = draw.choice(["out", "in/results"])
        name = "sweep" if self.source == "grid" else "{dir}/{stem}"
        name = f"{folder}/{name}_{{part}}" if self.split else f"{folder}/{name}-r"
        self.keys["output"] = f"{name}.{self.format}"
        if self.format == "out":
            self.keys["output_format"] = "judge"
        if self.split:
            self.keys["split"] = self.split
        if self.has_scores:
            self.keys["expect"] = "answer" if self.replies else "claim"
            table = f"{folder}/all" if self.shares_table else f"{folder}/{{dir}}/{{stem}}"
            self.keys["scores"] = f"{table}.{'csv' if self.format == 'out' else self.format}"
            self.keys["scores_by"] = "{dir},{stem}"
        if self.source != "grid" and draw.random() < 0.5:
            self.keys["failure_note"] = "in/{dir}/{stem}.txt"

    def name(self, key, source, part=0):
        stem, folder = "", ""
        if source:
            stem, folder = source.name.split(".")[0], "/".join(source.parts[1:-1])
        return Path(self.keys[key].format(stem=stem, dir=folder, part=part))

    def answer_plainly(self, rows):
        text = "players,interval\n" + "".join(f"{row[0]},{row[1]}\n" for row in rows)
        plain = subprocess.run(["puzzlebatch", "solve", "josephus", "-j1", "--answers", self.answer],
                               input=text, text=True, capture_output=True, check=True)
        return [row[self.answer] for row in csv.DictReader(io.StringIO(plain.stdout))]

    def results_of(self, source):
        """The name of a column, and what it should hold, for each result."""
        rows = self.rows[source]
        answers = self.answer_plainly(rows)
        size = self.split or len(rows)
        results = {self.name("output", source, start // size + 1): (self.answer, answers[start:start + size])
                   for start in range(0, len(rows), size)}
        if self.has_scores:
            self.scores[source] = self.score([str(row[2]) == answer for row, answer in zip(rows, answers)], rows)
        if self.has_scores and not self.shares_table:
            results[self.name("scores", source)] = ("score", [self.scores[source]])
        return results

    def score(self, verdicts, rows):
        """As the table has it."""
        if not self.replies:
            return f"{sum(verdicts) / len(verdicts):.15g}"
        by_question = collections.defaultdict(list)
        for verdict, row in zip(verdicts, rows):
            by_question[row[3]].append(verdict)
        owed = SET_SIZE * len({number // SET_SIZE for number in by_question})
        return f"{float(sum(Fraction(sum(each), len(each)) for each in by_question.values()) / owed):.15g}"

    def table_of(self, scores):
        """What the shared table should hold. Its inputs come in the order of the glob's braces."""
        order = sorted(self.rows, key=lambda path: (NAMED_FORMATS.index(path.name.split(".", 1)[1]), str(path)))
        return ("score", [scores[source] for source in order if scores[source]])

    def plan(self):
        """Call it whenever the inputs have changed."""
        last_scores = dict(self.scores)
        self.wanted = {source: self.results_of(source) for source in self.rows}
        self.contents = collections.defaultdict(list, self.earlier)
        for results in self.wanted.values():
            for path, content in results.items():
                self.contents[path] = [*self.contents[path], content]
        if self.shares_table:
            choices = [[self.scores[source], last_scores.get(source)] for source in self.rows]
            for scores in itertools.product(*choices):
                self.contents[self.name("scores", None)].append(self.table_of(dict(zip(self.rows, scores))))
        self.earlier = self.contents
        if "failure_note" in self.keys:
            self.notes |= {self.name("failure_note", source) for source in self.rows}
        paths = [*self.rows, *(path for results in self.wanted.values() for path in results)]
        self.may_clash = len(set(paths)) < len(paths)

    def notes_of_inputs(self):
        return {self.name("failure_note", source) for source in self.rows if self.notes} & visible_files()

    def all_told(self, ended):
        """With --update, a failure that has its note is not told again."""
        return ended.stderr + "".join(f"{note.parent}/{note.read_text()}" for note in self.notes_of_inputs())

    def has_clash(self, ended):
        return self.may_clash or "folder of their own" in self.all_told(ended)


def visible_files():
    return {path for path in Path().rglob("*") if path.is_file() and ".puzzlebatch" not in str(path)}


def holds(path, content):
    if not path.exists():
        return False
    name, wanted = content
    found = read_column(path, name)
    if name == "score":
        return len(found) == len(wanted) and all(abs(float(a) - float(b)) < 1e-14 for a, b in zip(found, wanted))
    return found == wanted


def run(flags, fault=None, size_limit=None):
    def limit_size():
        if size_limit:
            resource.setrlimit(resource.RLIMIT_FSIZE, (size_limit, size_limit))

    return subprocess.run(["puzzlebatch-faulty", "run", "job.yaml", *flags], text=True, capture_output=True,
                          env={**os.environ, **(fault or {})}, preexec_fn=limit_size, timeout=120)


def check_files(task, users_files):
    for path, contents in users_files.items():
        assert path.exists() and path.read_bytes() == contents, f"the user's {path} has changed"
    edited = set()
    for path, contents in task.edits:
        places = [path, *(Path(f"{path}.~{number}~") for number in range(1, 3 * len(task.edits)))]
        holders = {place for place in places if place.exists() and place.read_bytes() == contents}
        assert holders, f"the edit of {path} is lost"
        edited |= holders
    for path in visible_files() - set(users_files) - task.notes - edited:
        assert any(holds(path, content) for content in task.contents[path]), f"{path} is torn, wrong or stray"


def check(task, users_files, ended, has_fault):
    assert ended.returncode in ([0, 1, 3, -9] if has_fault else [0, 1, 3]), ended.stderr
    check_files(task, users_files)
    if ended.returncode in [0, 1]:
        assert not task.broken, "a failure is not told"
        assert not task.notes_of_inputs() - set(users_files), "a note has outlived its failure"
    elif has_fault:
        return
    told = task.all_told(ended)
    has_clash = task.has_clash(ended)
    assert ended.returncode < 2 or task.broken or has_clash, told
    for source, results in task.wanted.items():
        has_failed = ended.returncode == 3 and str(source) in told
        assert has_failed or all(holds(*result) for result in results.items()), f"{source} is not answered"
    if task.shares_table and not has_clash:
        assert holds(task.name("scores", None), task.table_of(task.scores)), "the table is not that of all inputs"


def run_with_fault(task):
    draw = task.random
    fault = draw.choice(["FAULT_FULL", "FAULT_KILL", "size", "size"])
    if fault == "size":
        return run([], size_limit=int(2 ** draw.uniform(13 if task.format == "xlsx" else 4, 16)))
    return run([], {fault: str(draw.randint(1, 30))})


def edit_a_result(task):
    results = sorted(path for path in visible_files() if task.contents.get(path))
    untouched = [path for path in results if (path, path.read_bytes()) not in task.edits]
    if untouched:
        path = task.random.choice(untouched)
        path.write_bytes(path.read_bytes() + b"remark %d\n" % len(task.edits))
        task.edits.append((path, path.read_bytes()))


def change_an_input(task, users_files, source):
    change = task.random.choice(["fill", "fill", "rename", "delete", "break"])
    if change == "rename" and source not in task.broken:
        renamed = source.rename(source.with_name(f"new {source.name}"))
        task.rows[renamed] = task.rows.pop(source)
        users_files[renamed] = users_files.pop(source)
    elif change == "delete" and len(task.rows) > 1:
        source.unlink()
        del task.rows[source], users_files[source]
        task.broken.discard(source)
    elif change == "break":
        source.write_bytes(gzip.compress(b"players\n")[:12])
        users_files[source] = source.read_bytes()
        task.broken.add(source)
    else:
        task.fill(source)
        users_files[source] = source.read_bytes()
        task.broken.discard(source)


def try_task(seed):
    task = Task(seed)
    users_files = {path: path.read_bytes() for path in visible_files()}
    for round_number in range(task.random.randint(1, 2 if task.is_long else 3)):
        if round_number > 0:
            edit_a_result(task)
            for source in filter(None, list(task.rows)):
                change_an_input(task, users_files, source)
        task.plan()
        check(task, users_files, run_with_fault(task), True)
        ended = run(["--update"])
        check(task, users_files, ended, False)
        if task.has_clash(ended):
            return  # an input may now have no last result to be judged by


def main(first_seed, count):
    top = Path.cwd()
    for seed in range(first_seed, first_seed + count):
        folder = top / f"task-{seed}"
        folder.mkdir()
        os.chdir(folder)
        try:
            try_task(seed)
        except Exception:
            print(f"seed {seed}: {Path('job.yaml').read_text()}", file=sys.stderr)
            raise
        os.chdir(top)
        shutil.rmtree(folder)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
