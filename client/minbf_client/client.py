"""One method for each operation in openapi.yaml, named after its operationId."""

import math
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, Self, TypeVar, Unpack, overload
from urllib.parse import quote

import requests

from minbf_client import batches, files, options
from minbf_client.files import PathLike, SavedFile
from minbf_client.options import Alternative, Answers, Column, Number, Scale
from minbf_client.results import evidence, figures, summaries
from minbf_client.results import exercises as homework
from minbf_client.results import type_one_error as schield
from minbf_client.results.base import Health, Result
from minbf_client.results.batch import Batch
from minbf_client.transport import Transport, as_json, read_json

_Result = TypeVar("_Result", bound=Result)


def _sent(arguments: dict[str, Any], *kept_back: str) -> dict[str, Any]:
    """The request's fields, from a method's `locals()`."""
    fields = arguments | arguments.get("more", {})
    return {name: fields[name] for name in fields if name not in ("self", "more", *kept_back)}


def _exercise(name: str, action: str) -> str:
    return f"/v1/exercises/{quote(name, safe='')}/{action}"


def _typed(answer: Any) -> Any:
    """In a DataFrame, a blank answer is NaN."""
    return None if isinstance(answer, float) and math.isnan(answer) else answer


class Client:
    """A connection to a minbf service.

    `url` defaults to $MINBF_URL, else http://127.0.0.1:8000, and `api_key` to $MINBF_API_KEY.
    `timeout` is in seconds. A lost connection or a busy service is retried `retries` times.
    An argument that is left out, or None, takes the service's default. A prior is `prior_null`
    or `prior_alternative`.
    """

    def __init__(
        self,
        url: str | None = None,
        *,
        api_key: str | None = None,
        timeout: float = 30,
        retries: int = 5,
    ) -> None:
        url = url or os.environ.get("MINBF_URL") or "http://127.0.0.1:8000"
        api_key = api_key or os.environ.get("MINBF_API_KEY")
        self._transport = Transport(url, api_key, timeout, retries)

    @property
    def session(self) -> requests.Session:
        """For headers, certificates or hooks of your own."""
        return self._transport.session

    def close(self) -> None:
        self.session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _post(self, path: str, kind: type[_Result], arguments: dict[str, Any]) -> _Result:
        return kind.from_json(read_json(self._transport.send(path, as_json(_sent(arguments)))))

    def _file_to_file(
        self, path: str, source: PathLike, destination: PathLike, query: dict[str, Any]
    ) -> SavedFile:
        by_suffix = files.table_format(source, destination)
        query["format"] = query.get("format") or by_suffix
        reply = self._transport.send(path, Path(source).read_bytes(), query=query, is_file=True)
        return files.save_reply(reply, destination)

    # Evidence

    def mbf(
        self,
        p: Number | None = None,
        *,
        statistic: Number | None = None,
        reported: str | None = None,
        **more: Unpack[options.Evidence],
    ) -> evidence.Evidence:
        """The minimum Bayes factor of a p-value, a statistic or a printed result.

        Also takes test, df, df2, alternative, method, scale and a prior.
        """
        return self._post("/v1/mbf", evidence.Evidence, locals())

    @overload
    def posterior_table(self, **more: Unpack[options.Table]) -> evidence.PosteriorTable: ...
    @overload
    def posterior_table(
        self, *, format: Literal["csv", "markdown"], **more: Unpack[options.Table]
    ) -> str: ...
    def posterior_table(
        self, *, format: str = "json", **more: Unpack[options.Table]
    ) -> evidence.PosteriorTable | str:
        """bayes_factors or p_values against priors_null. With neither, Page & Satake's Table 1."""
        reply = self._transport.send("/v1/posterior-table", as_json(more), query={"format": format})
        return (
            evidence.PosteriorTable.from_json(read_json(reply)) if format == "json" else reply.text
        )

    def reverse_bayes(
        self,
        *,
        p: Number | None = None,
        min_posterior_null: Number | None = None,
        **more: Unpack[options.TestAndPrior],
    ) -> evidence.ReverseBayes:
        """Give two of p, a prior and min_posterior_null to get the third."""
        return self._post("/v1/reverse-bayes", evidence.ReverseBayes, locals())

    def false_positive_risk(
        self,
        *,
        p: Number,
        n: Number,
        effect_size: Number,
        alpha: Number | None = None,
        target_risk: Number | None = None,
        **more: Unpack[options.Prior],
    ) -> evidence.FalsePositiveRisk:
        """Colquhoun's risk, for a t test on two groups of n. Needs a prior."""
        return self._post("/v1/false-positive-risk", evidence.FalsePositiveRisk, locals())

    # Tests from summaries. Each also takes alternative, alpha, method, scale and a prior.

    def z_test(
        self,
        *,
        mean: Number,
        sd: Number,
        n: Number,
        null_mean: Number,
        **more: Unpack[options.Summary],
    ) -> summaries.OneMeanTest:
        """Fisher's p, the Neyman-Pearson decision and the minimum Bayes factor of one mean."""
        return self._post("/v1/z-test", summaries.OneMeanTest, locals())

    def t_test(
        self,
        *,
        mean: Number,
        sd: Number,
        n: Number,
        null_mean: Number,
        **more: Unpack[options.Summary],
    ) -> summaries.OneMeanTest:
        """The one-sample t test. For pairs, give the mean and sd of the differences."""
        return self._post("/v1/t-test", summaries.OneMeanTest, locals())

    def z_test_two_means(
        self,
        *,
        mean1: Number,
        sd1: Number,
        n1: Number,
        mean2: Number,
        sd2: Number,
        n2: Number,
        **more: Unpack[options.TwoMeans],
    ) -> summaries.TwoMeansTest:
        """The z test of mean1 − mean2 against null_difference."""
        return self._post("/v1/z-test/two-means", summaries.TwoMeansTest, locals())

    def t_test_two_means(
        self,
        *,
        mean1: Number,
        sd1: Number,
        n1: Number,
        mean2: Number,
        sd2: Number,
        n2: Number,
        equal_variance: bool | None = None,
        **more: Unpack[options.TwoMeans],
    ) -> summaries.TwoMeansTest:
        """Welch's t test, or Student's with equal_variance."""
        return self._post("/v1/t-test/two-means", summaries.TwoMeansTest, locals())

    def z_test_proportion(
        self,
        *,
        successes: Number,
        n: Number,
        null_proportion: Number,
        **more: Unpack[options.Summary],
    ) -> summaries.ProportionTest:
        """The score test of one proportion."""
        return self._post("/v1/z-test/proportion", summaries.ProportionTest, locals())

    def z_test_two_proportions(
        self,
        *,
        successes1: Number,
        n1: Number,
        successes2: Number,
        n2: Number,
        **more: Unpack[options.Summary],
    ) -> summaries.TwoProportionsTest:
        """The pooled z test of two proportions."""
        return self._post("/v1/z-test/two-proportions", summaries.TwoProportionsTest, locals())

    def z_test_estimate(
        self,
        *,
        estimate: Number,
        standard_error: Number | None = None,
        lower: Number | None = None,
        upper: Number | None = None,
        confidence: Number | None = None,
        ratio: bool | None = None,
        null_value: Number | None = None,
        **more: Unpack[options.Summary],
    ) -> summaries.EstimateTest:
        """An estimate with its standard error or interval. Set ratio for odds, risks or hazards."""
        return self._post("/v1/z-test/estimate", summaries.EstimateTest, locals())

    def two_by_two(
        self,
        table: Iterable[Iterable[Number]],
        *,
        alternative: Alternative | None = None,
        method: Literal["simple", "normal"] | None = None,
        scale: Scale | None = None,
        **more: Unpack[options.Prior],
    ) -> evidence.TwoByTwo:
        """Exact p-values and the minimum Bayes factor of [[a, b], [c, d]], with groups as rows."""
        return self._post("/v1/two-by-two", evidence.TwoByTwo, locals())

    # Bayesian Type I error. "A beta" is one of beta, power and beta_rule.

    def type_one_error(
        self,
        *,
        alpha: Number,
        population: Number | None = None,
        **more: Unpack[options.BetaAndPrior],
    ) -> schield.TypeOneError:
        """The chance that a rejection is wrong. Needs a beta and a prior."""
        return self._post("/v1/type-one-error", schield.TypeOneError, locals())

    def type_one_error_alpha(
        self, *, bayesian_type_one_error: Number, **more: Unpack[options.BetaAndPrior]
    ) -> schield.AlphaNeeded:
        """The alpha that meets a target. Needs a beta and a prior."""
        return self._post("/v1/type-one-error/alpha", schield.AlphaNeeded, locals())

    def type_one_error_classical(
        self,
        *,
        bayesian_type_one_error: Number,
        bayesian_type_two_error: Number,
        **more: Unpack[options.Prior],
    ) -> schield.ClassicalErrors:
        """Alpha and beta from the two Bayesian errors. Needs a prior."""
        return self._post("/v1/type-one-error/classical", schield.ClassicalErrors, locals())

    def type_one_error_counts(
        self,
        *,
        true_negative: Number,
        false_positive: Number,
        false_negative: Number,
        true_positive: Number,
    ) -> schield.CountRates:
        """Every rate in a table of counts."""
        return self._post("/v1/type-one-error/counts", schield.CountRates, locals())

    def type_one_error_p_value(
        self, *, p: Number, alternative: Alternative | None = None, **more: Unpack[options.Prior]
    ) -> schield.PValueReadings:
        """Schield's reading of a p-value beside the minimum Bayes factor's. Needs a prior."""
        return self._post("/v1/type-one-error/p-value", schield.PValueReadings, locals())

    def type_one_error_sample_size(
        self,
        *,
        alpha: Number,
        sd: Number,
        separation: Number,
        alternative: Alternative | None = None,
        **more: Unpack[options.Beta],
    ) -> schield.SampleSize:
        """The n for a z test of one mean, one-sided by default. Needs a beta."""
        return self._post("/v1/type-one-error/sample-size", schield.SampleSize, locals())

    # Many at once

    def mbf_batch(
        self,
        p: Column | None = None,
        *,
        progress: bool | batches.Progress = False,
        **more: Unpack[options.Batch],
    ) -> Batch:
        """As `mbf`, for lists, arrays or Series of any length, with missing values.

        `progress` is True to print it, or a function of (rows done, rows in all).
        """
        whole = batches.in_parts(
            {"p": p, **more},
            lambda part: read_json(self._transport.send("/v1/mbf/batch", as_json(part))),
            batches.print_progress if progress is True else progress or None,
        )
        return Batch.from_json(whole)

    def mbf_file(
        self,
        source: PathLike,
        destination: PathLike,
        *,
        column: str | None = None,
        sheet: str | None = None,
        **more: Unpack[options.Evidence],
    ) -> SavedFile:
        """Score a CSV, TSV or XLSX file. The destination's suffix picks CSV, JSON or XLSX."""
        query = _sent(locals(), "source", "destination")
        return self._file_to_file("/v1/mbf/file", source, destination, query)

    # Figures

    @overload
    def figure(
        self, name: str, format: Literal["json"], **more: Unpack[options.Figure]
    ) -> figures.Chart: ...
    @overload
    def figure(
        self, name: str, format: Literal["svg", "png"] = "svg", **more: Unpack[options.Figure]
    ) -> figures.Image: ...
    def figure(
        self, name: str, format: str = "svg", **more: Unpack[options.Figure]
    ) -> figures.Chart | figures.Image:
        """tail-areas, likelihood-ratio, bayes-update, calibration, type-one-error or alpha."""
        reply = self._transport.send(
            f"/v1/figures/{quote(f'{name}.{format}', safe='')}", query=more
        )
        if format == "json":
            return figures.Chart.from_json(read_json(reply))
        return figures.Image(name=name, format=format, content=reply.content)

    # Exercises. All but the catalogue, variants and rosters need `api_key`.

    def exercises(self) -> homework.Catalogue:
        return homework.Catalogue.from_json(read_json(self._transport.send("/v1/exercises")))

    def exercise_variant(
        self, name: str, *, seed: str, version: int | None = None
    ) -> homework.Variant:
        """One student's problem. Name, version and seed fix it for good."""
        return self._post(_exercise(name, "variant"), homework.Variant, _sent(locals(), "name"))

    def exercise_solution(
        self,
        name: str,
        *,
        seed: str | None = None,
        givens: Mapping[str, Number] | None = None,
        version: int | None = None,
    ) -> homework.Solution:
        """The answers and steps for a seed, or for the givens of your own problem."""
        return self._post(_exercise(name, "solution"), homework.Solution, _sent(locals(), "name"))

    @overload
    def exercise_grade(
        self, name: str, *, answers: Answers, **more: Unpack[options.Grading]
    ) -> homework.Grade: ...
    @overload
    def exercise_grade(
        self,
        name: str,
        *,
        answers: Answers,
        format: Literal["gradescope"],
        **more: Unpack[options.Grading],
    ) -> dict[str, Any]: ...
    def exercise_grade(
        self, name: str, *, answers: Answers, format: str = "json", **more: Unpack[options.Grading]
    ) -> homework.Grade | dict[str, Any]:
        """Mark answers to a seed or to givens. Format "gradescope" gives results.json's content."""
        body = as_json({"answers": {part: _typed(text) for part, text in answers.items()}, **more})
        reply = self._transport.send(_exercise(name, "grade"), body, query={"format": format})
        marks: dict[str, Any] = read_json(reply)
        return homework.Grade.from_json(marks) if format == "json" else marks

    def exercise_roster(
        self, name: str, source: PathLike, destination: PathLike, **more: Unpack[options.ClassList]
    ) -> SavedFile:
        """Add each student's variant to a class list. The result is the answer sheet too."""
        return self._file_to_file(_exercise(name, "roster"), source, destination, dict(more))

    @overload
    def exercise_gradebook(
        self, name: str, source: PathLike, **more: Unpack[options.Gradebook]
    ) -> homework.Gradebook: ...
    @overload
    def exercise_gradebook(
        self,
        name: str,
        source: PathLike,
        destination: PathLike,
        *,
        format: Literal["moodle", "canvas"] | None = None,
        **more: Unpack[options.Gradebook],
    ) -> SavedFile: ...
    def exercise_gradebook(
        self,
        name: str,
        source: PathLike,
        destination: PathLike | None = None,
        *,
        format: str | None = None,
        **more: Unpack[options.Gradebook],
    ) -> homework.Gradebook | SavedFile:
        """Mark an answer sheet. With a destination, save the marks, or an LMS's import file."""
        path, query = _exercise(name, "gradebook"), {"format": format, **more}
        if destination is not None:
            return self._file_to_file(path, source, destination, query)
        if format is not None:
            raise ValueError("An import file needs a destination.")
        reply = self._transport.send(path, Path(source).read_bytes(), query=query, is_file=True)
        return homework.Gradebook.from_json(read_json(reply))

    def exercise_export(
        self,
        name: str,
        destination: PathLike,
        *,
        format: Literal["moodle-xml", "canvas-qti"],
        **more: Unpack[options.Bank],
    ) -> SavedFile:
        """Save a question bank: an .xml file for Moodle, or a .zip for Canvas."""
        reply = self._transport.send(_exercise(name, "export"), as_json({"format": format, **more}))
        return files.save_reply(reply, destination)

    # The service

    def health(self) -> Health:
        return Health.from_json(read_json(self._transport.send("/health")))

    def openapi(self) -> str:
        """The contract, as YAML."""
        return self._transport.send("/openapi.yaml").content.decode()

    def metrics(self) -> str:
        """In Prometheus's text format."""
        return self._transport.send("/metrics").text
