"""A Gradescope autograder. Students upload answers.txt, with a line like "z = 2.24" for each part.

It reads `config.json` beside it: `url`, `api_key`, `exercise`, `version` and `assignment`, and
optionally `weights` and `mistake_credit`. Nothing that a student uploads is ever run.
"""

import json
import re
import sys
from pathlib import Path

from charset_normalizer import from_bytes  # comes with requests

from minbf_client import Client

LONGEST_FILE_BYTES = 100_000
LINE = re.compile(r"\s*([\w -]+?)\s*(?:[=:]|(?=[<>≥]))(.*[^?\s])\s*")  # not a pasted question
ALSO_NAMED = {"p_value": "p", "posterior": "posterior_null", "z_score": "z"}


class SubmissionError(Exception):
    """Something for the student to fix and resubmit."""


def student_id(home: Path) -> str:
    """From Gradescope's own record, never from the student's file."""
    users = json.loads((home / "submission_metadata.json").read_text(encoding="utf-8"))["users"]
    if len(users) != 1 or not users[0].get("sid"):
        sys.exit("This needs one student a submission, with a student ID in Gradescope's roster.")
    return str(users[0]["sid"]).strip()


def read_answers(home: Path, parts: list[str]) -> dict[str, str]:
    files = [path for path in (home / "submission").rglob("*.[tT][xX][tT]") if path.is_file()]
    files = [path for path in files if not path.is_symlink() and not path.name.startswith(".")]
    if len(files) != 1 or files[0].stat().st_size > LONGEST_FILE_BYTES:
        raise SubmissionError("Upload one short text file, answers.txt.")
    encodings = ["utf_8", "utf_16", "cp1252"]
    text = from_bytes(files[0].read_bytes(), cp_isolation=encodings, steps=1, chunk_size=0).best()
    answers: dict[str, str] = {}
    for line in filter(None, map(LINE.fullmatch, str(text or "").splitlines())):
        part = re.sub("[ -]", "_", line[1].lower())
        part = ALSO_NAMED.get(part, part)
        if part in answers:
            raise SubmissionError(f"Your file answers {part} twice. Keep one line.")
        if part in parts:
            answers[part] = line[2]
    if not answers:
        raise SubmissionError(f"Write a line like 'name = answer' for each of: {', '.join(parts)}.")
    return answers


def main(home: Path) -> None:
    config = json.loads((home / "source" / "config.json").read_text(encoding="utf-8"))
    exercise = config["exercise"]
    variant = {"seed": f"{config['assignment']}:{student_id(home)}", "version": config["version"]}
    rubric = {name: config[name] for name in ("weights", "mistake_credit") if name in config}
    # If the service is down this raises, so Gradescope shows an error and records no zero.
    with Client(config["url"], api_key=config["api_key"]) as api:
        problem = api.exercise_variant(exercise, **variant)
        try:
            answers = read_answers(home, [part.name for part in problem.parts])
        except SubmissionError as error:
            results = {"score": 0, "output": f"{error}\n\n{problem}"}
        else:
            results = api.exercise_grade(
                exercise, answers=answers, format="gradescope", **variant, **rubric
            )
            results["output"] = f"Answers found for: {', '.join(answers)}.\n\n{problem}"
    (home / "results" / "results.json").write_text(json.dumps(results), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
