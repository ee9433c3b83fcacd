openapi: 3.1.0
info:
  title: minbf
  version: 0.1.0
  summary: What a p-value is really worth.
  description: |
    Minimum Bayes factors (MBF) and Bayesian Type I error. The service stores nothing, so any call
    can be repeated safely.

    - A Bayes factor is always that of the **null over the alternative**.
    - A prior is `prior_null` or `prior_alternative`, never both. Replies carry both.
    - Replies repeat the inputs and defaults used, and may gain fields. Requests with unknown
      fields are refused.
    - Numbers are unrounded. One too small for a double is 0 and one too large is `null`;
      `log_p` and `log_mbf` (natural logs) stay exact.
    - Errors are RFC 9457 `application/problem+json`.
servers:
  - url: /
tags:
  - {name: Evidence, description: From a p-value or a statistic to a minimum Bayes factor.}
  - {name: Tests, description: From summary statistics to a p-value and a decision and the MBF.}
  - {name: Type I error, description: The chance that a rejection is wrong.}
  - {name: Many at once, description: Columns and files of results.}
  - {name: Figures, description: The papers' figures with your own numbers.}
  - {name: Exercises, description: Homework that marks itself.}
  - {name: Service, description: Health and monitoring.}

paths:
  /v1/mbf:
    post:
      operationId: mbf
      tags: [Evidence]
      summary: The minimum Bayes factor of one result
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/MbfRequest"}
            examples:
              p: {value: {p: 0.05}}
              statistic: {value: {statistic: 2.2, test: t, df: 28, prior_null: 0.9}}
              reported: {value: {reported: "F(2, 45) = 4.10, p = .023"}}
              bound: {value: {reported: "p < .001"}}
      responses:
        "200":
          description: The evidence.
          content: {application/json: {schema: {$ref: "#/components/schemas/Evidence"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/posterior-table:
    post:
      operationId: posterior_table
      tags: [Evidence]
      summary: Bayes factors or p-values against priors
      description: Up to 10,000 cells. `{}` gives Page & Satake's Table 1.
      parameters:
        - {name: format, in: query, schema: {enum: [json, csv, markdown], default: json}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PosteriorTableRequest"}
            examples:
              table-1: {value: {}}
              p-values: {value: {p_values: [0.05, 0.01, 0.001], priors_null: [0.5, 0.9]}}
      responses:
        "200":
          description: A row for each factor and prior, by factor and then by prior.
          content:
            application/json: {schema: {$ref: "#/components/schemas/PosteriorTable"}}
            text/csv: {}
            text/markdown: {}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/reverse-bayes:
    post:
      operationId: reverse_bayes
      tags: [Evidence]
      summary: The p or the prior needed for a wanted floor
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReverseBayesRequest"}
            examples:
              prior-needed: {value: {p: 0.05, min_posterior_null: 0.05}}
              p-needed: {value: {prior_null: 0.5, min_posterior_null: 0.05}}
      responses:
        "200":
          description: All three.
          content: {application/json: {schema: {$ref: "#/components/schemas/ReverseBayes"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/false-positive-risk:
    post:
      operationId: false_positive_risk
      tags: [Evidence]
      summary: Colquhoun's false positive risk for a two-sample t test
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/FalsePositiveRiskRequest"}
            examples:
              colquhoun: {value: {p: 0.05, n: 16, effect_size: 1, prior_alternative: 0.5}}
      responses:
        "200":
          description: The risk under both readings of p.
          content: {application/json: {schema: {$ref: "#/components/schemas/FalsePositiveRisk"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/z-test:
    post:
      operationId: z_test
      tags: [Tests]
      summary: z test of one mean
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ZTestRequest"}
            examples:
              page-and-satake: {value: {mean: 16.6, sd: 5.6, n: 49, null_mean: 15}}
      responses:
        "200":
          description: The test's result.
          content: {application/json: {schema: {$ref: "#/components/schemas/OneMeanTest"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/t-test:
    post:
      operationId: t_test
      tags: [Tests]
      summary: One-sample or paired t test
      description: For a paired test, send the mean and sd of the differences.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TTestRequest"}
            examples:
              paired: {value: {mean: 1.6, sd: 2.9, n: 16, null_mean: 0}}
      responses:
        "200":
          description: The test's result.
          content: {application/json: {schema: {$ref: "#/components/schemas/OneMeanTest"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/z-test/two-means:
    post:
      operationId: z_test_two_means
      tags: [Tests]
      summary: z test of mean1 − mean2
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ZTestTwoMeansRequest"}
            examples:
              groups: {value: {mean1: 16.6, sd1: 5.6, n1: 49, mean2: 14.1, sd2: 4.2, n2: 36}}
      responses:
        "200":
          description: The test's result.
          content: {application/json: {schema: {$ref: "#/components/schemas/TwoMeansTest"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/t-test/two-means:
    post:
      operationId: t_test_two_means
      tags: [Tests]
      summary: Welch's or Student's t test of mean1 − mean2
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TTestTwoMeansRequest"}
            examples:
              welch: {value: {mean1: 16.6, sd1: 5.6, n1: 49, mean2: 14.1, sd2: 4.2, n2: 36}}
      responses:
        "200":
          description: The test's result.
          content: {application/json: {schema: {$ref: "#/components/schemas/TwoMeansTest"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/z-test/proportion:
    post:
      operationId: z_test_proportion
      tags: [Tests]
      summary: Score test of one proportion
      description: The confidence interval is Wilson's.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ProportionRequest"}
            examples:
              coin: {value: {successes: 61, n: 100, null_proportion: 0.5}}
      responses:
        "200":
          description: The test's result.
          content: {application/json: {schema: {$ref: "#/components/schemas/ProportionTest"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/z-test/two-proportions:
    post:
      operationId: z_test_two_proportions
      tags: [Tests]
      summary: Pooled z test of two proportions
      description: The confidence interval is Newcombe's, so at the margin it can disagree with the test.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TwoProportionsRequest"}
            examples:
              groups: {value: {successes1: 45, n1: 100, successes2: 30, n2: 100}}
      responses:
        "200":
          description: The test's result.
          content: {application/json: {schema: {$ref: "#/components/schemas/TwoProportionsTest"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/z-test/estimate:
    post:
      operationId: z_test_estimate
      tags: [Tests]
      summary: z test of an estimate with its standard error or confidence interval
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/EstimateRequest"}
            examples:
              hazard-ratio: {value: {estimate: 0.75, lower: 0.59, upper: 0.95, ratio: true}}
              coefficient: {value: {estimate: 0.42, standard_error: 0.18}}
      responses:
        "200":
          description: The test's result.
          content: {application/json: {schema: {$ref: "#/components/schemas/EstimateTest"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/two-by-two:
    post:
      operationId: two_by_two
      tags: [Tests]
      summary: Exact p-values and the MBF of a 2×2 table
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TwoByTwoRequest"}
            examples:
              groups: {value: {table: [[14, 6], [8, 9]]}}
      responses:
        "200":
          description: The evidence and the p-values.
          content: {application/json: {schema: {$ref: "#/components/schemas/TwoByTwo"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/type-one-error:
    post:
      operationId: type_one_error
      tags: [Type I error]
      summary: The chance that a rejection is wrong (Schield, Eq. 1 and 3a to 5, Table 6)
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TypeOneErrorRequest"}
            examples:
              long-shot: {value: {alpha: 0.05, power: 0.8, prior_alternative: 0.1}}
              beta-equals-alpha: {value: {alpha: 0.05, beta_rule: equals-alpha, prior_null: 0.9}}
      responses:
        "200":
          description: Both Bayesian errors and the expected counts.
          content: {application/json: {schema: {$ref: "#/components/schemas/TypeOneError"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/type-one-error/alpha:
    post:
      operationId: type_one_error_alpha
      tags: [Type I error]
      summary: The alpha that meets a target (Eq. 2a, 3b and 4b)
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/AlphaRequest"}
            examples:
              long-shot:
                value: {bayesian_type_one_error: 0.05, beta_rule: equals-alpha, prior_alternative: 0.1}
      responses:
        "200":
          description: The largest alpha that meets the target.
          content: {application/json: {schema: {$ref: "#/components/schemas/AlphaNeeded"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/type-one-error/classical:
    post:
      operationId: type_one_error_classical
      tags: [Type I error]
      summary: Alpha and beta from the two Bayesian errors (Eq. 2a and 2b)
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ClassicalRequest"}
            examples:
              table-2:
                value: {bayesian_type_one_error: 0.05, bayesian_type_two_error: 0.2, prior_alternative: 0.5}
      responses:
        "200":
          description: The test's own error rates.
          content: {application/json: {schema: {$ref: "#/components/schemas/ClassicalErrors"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/type-one-error/counts:
    post:
      operationId: type_one_error_counts
      tags: [Type I error]
      summary: Every rate in a table of counts (Tables 2 to 5)
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CountsRequest"}
            examples:
              table-2:
                value: {true_negative: 48, false_positive: 2, false_negative: 12, true_positive: 38}
      responses:
        "200":
          description: The table as row, column and table shares.
          content: {application/json: {schema: {$ref: "#/components/schemas/CountRates"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/type-one-error/p-value:
    post:
      operationId: type_one_error_p_value
      tags: [Type I error]
      summary: Schield's reading of a p-value, beside the MBF's
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PValueRequest"}
            examples:
              even-odds: {value: {p: 0.05, prior_null: 0.5, alternative: greater}}
      responses:
        "200":
          description: Both chances of the null, and why they differ.
          content: {application/json: {schema: {$ref: "#/components/schemas/PValueReadings"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/type-one-error/sample-size:
    post:
      operationId: type_one_error_sample_size
      tags: [Type I error]
      summary: The n at which a z test of one mean reaches alpha and beta
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SampleSizeRequest"}
            examples:
              beta-equals-alpha: {value: {alpha: 0.05, beta_rule: equals-alpha, sd: 5.6, separation: 1.6}}
      responses:
        "200":
          description: The sample size.
          content: {application/json: {schema: {$ref: "#/components/schemas/SampleSize"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/mbf/batch:
    post:
      operationId: mbf_batch
      tags: [Many at once]
      summary: The MBF of up to 1,000,000 results
      description: At most 64 MB. A missing or bad row is `null` in each array and spoils no other.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/BatchRequest"}
            examples:
              p-values: {value: {p: [0.05, 0.01, null, 0.001]}}
              statistics: {value: {statistic: [2.2, -3.1], test: t, df: [28, 11.5]}}
              reported: {value: {reported: ["t(28) = 2.20", "F(2,45)=4.10", "p < .001", "n.s."]}}
      responses:
        "200":
          description: Columns, in the order sent.
          content: {application/json: {schema: {$ref: "#/components/schemas/Batch"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/mbf/file:
    post:
      operationId: mbf_file
      tags: [Many at once]
      summary: Score a CSV, TSV or XLSX file
      description: |
        Every row and cell comes back, followed by `mbf`, `log_mbf`, `relation`, `strength`,
        `min_posterior_null`, `method`, `read_as` and `error`. Columns named `test`, `statistic`,
        `df` and `df2` are used as those fields. At most 1,000,000 rows and 64 MB, unpacked too.
      parameters:
        - name: column
          in: query
          description: The heading of the results or their column's number from 1. Needed only if none of the usual headings fits, or several do.
          schema: {$ref: "#/components/schemas/Text"}
        - {$ref: "#/components/parameters/sheet"}
        - {name: format, in: query, schema: {enum: [csv, json, xlsx], default: csv}}
        - {$ref: "#/components/parameters/test"}
        - {$ref: "#/components/parameters/df"}
        - {$ref: "#/components/parameters/df2"}
        - {$ref: "#/components/parameters/alternative"}
        - {name: method, in: query, schema: {$ref: "#/components/schemas/Method"}}
        - {name: scale, in: query, schema: {$ref: "#/components/schemas/Scale"}}
        - {$ref: "#/components/parameters/prior_null"}
        - {$ref: "#/components/parameters/prior_alternative"}
      requestBody:
        required: true
        content:
          text/csv:
            examples:
              studies: {value: "study,p\nS01,0.05\nS02,<.001\n"}
          application/octet-stream: {}
          multipart/form-data: {schema: {$ref: "#/components/schemas/Upload"}}
      responses:
        "200":
          description: The file with its new columns. CSV is UTF-8 with a BOM, in the sender's separator and decimal mark.
          content:
            text/csv: {}
            application/json: {schema: {$ref: "#/components/schemas/Sheet"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/figures/{name}.{format}:
    get:
      operationId: figure
      tags: [Figures]
      summary: A figure, or its plotted series
      description: |
        With no query a figure shows its paper's example. The same query gives the same bytes.
        A parameter that the figure does not take is refused.

        | Figure | Takes |
        |---|---|
        | `tail-areas` | `p` or `statistic` (2), the test, one `alpha` (0.05) |
        | `likelihood-ratio` | `p` or `statistic` (2), a z or t test |
        | `bayes-update` | `p` (0.05), `statistic` or `bayes_factor`, the test, `method`, a prior (0.5) |
        | `calibration` | `p` (0.05) or `statistic`, the test |
        | `type-one-error` | `alpha` (0.05, 0.01, 0.1), a beta (`equals-alpha`), a prior to mark (alternative 0.1) |
        | `alpha` | `bayesian_type_one_error` (0.05, 0.01, 0.1), a beta and a prior likewise |
      parameters:
        - name: name
          in: path
          required: true
          example: tail-areas
          schema: {enum: [tail-areas, likelihood-ratio, bayes-update, calibration, type-one-error, alpha]}
        - {name: format, in: path, required: true, example: svg, schema: {enum: [svg, png, json]}}
        - {name: p, in: query, schema: {$ref: "#/components/schemas/P"}}
        - {name: statistic, in: query, schema: {type: number}}
        - {name: bayes_factor, in: query, schema: {$ref: "#/components/schemas/Positive"}}
        - {$ref: "#/components/parameters/test"}
        - {$ref: "#/components/parameters/df"}
        - {$ref: "#/components/parameters/df2"}
        - {$ref: "#/components/parameters/alternative"}
        - {name: method, in: query, schema: {$ref: "#/components/schemas/Method"}}
        - {$ref: "#/components/parameters/prior_null"}
        - {$ref: "#/components/parameters/prior_alternative"}
        - {name: alpha, in: query, explode: false, schema: {$ref: "#/components/schemas/Levels"}}
        - {name: bayesian_type_one_error, in: query, explode: false, schema: {$ref: "#/components/schemas/Levels"}}
        - {name: beta, in: query, schema: {$ref: "#/components/schemas/Probability"}}
        - {name: power, in: query, schema: {$ref: "#/components/schemas/Probability"}}
        - {name: beta_rule, in: query, schema: {$ref: "#/components/schemas/BetaRule"}}
      responses:
        "200":
          description: The figure. An SVG has a title and a description for screen readers.
          headers:
            ETag: {required: true, schema: {type: string}}
            Cache-Control: {required: true, schema: {type: string}}
          content:
            image/svg+xml: {}
            image/png: {}
            application/json: {schema: {$ref: "#/components/schemas/Chart"}}
        "304": {description: Unchanged since the ETag sent in If-None-Match.}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/exercises:
    get:
      operationId: exercises
      tags: [Exercises]
      summary: The exercises, each in its newest version
      responses:
        "200":
          description: The catalogue.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Catalogue"}
              example:
                exercises:
                  - {name: p-to-mbf, version: 1, title: From a p-value to the minimum Bayes factor, givens: [p], parts: [z, mbf], misconceptions: [one-sided-z]}

  /v1/exercises/{name}/variant:
    post:
      operationId: exercise_variant
      tags: [Exercises]
      summary: One student's problem, with no answer
      description: The same name, version and seed give the same variant in every release.
      parameters: [{$ref: "#/components/parameters/exercise"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/VariantRequest"}
            examples:
              student: {value: {seed: "hw3:00123", version: 1}}
      responses:
        "200":
          description: The prompt and its questions.
          content: {application/json: {schema: {$ref: "#/components/schemas/Variant"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/exercises/{name}/solution:
    post:
      operationId: exercise_solution
      tags: [Exercises]
      summary: The answers, the worked steps and every accepted value
      security: [{key: []}]
      parameters: [{$ref: "#/components/parameters/exercise"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SolutionRequest"}
            examples:
              student: {value: {seed: "hw3:00123"}}
      responses:
        "200":
          description: The solution.
          content: {application/json: {schema: {$ref: "#/components/schemas/Solution"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/exercises/{name}/grade:
    post:
      operationId: exercise_grade
      tags: [Exercises]
      summary: Mark one student's answers
      security: [{key: []}]
      parameters:
        - {$ref: "#/components/parameters/exercise"}
        - {name: format, in: query, schema: {enum: [json, gradescope], default: json}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/GradeRequest"}
            examples:
              page-and-satake:
                value:
                  givens: {mean: 16.6, sd: 5.6, n: 49, null_mean: 15, prior_null: 0.5}
                  answers: {z: 2, p: "0.0456", mbf: "1/7.4", posterior_null: "11.9%"}
      responses:
        "200":
          description: The marks, or Gradescope's results.json.
          content:
            application/json:
              schema:
                anyOf: [{$ref: "#/components/schemas/Grade"}, {$ref: "#/components/schemas/GradescopeResults"}]
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/exercises/{name}/roster:
    post:
      operationId: exercise_roster
      tags: [Exercises]
      summary: Each student's variant, for handing out
      description: |
        Takes a CSV or XLSX class list of up to 10,000 students. It comes back with `seed`,
        `exercise`, `prompt`, the givens, an empty column for each part, and `roster_error`.
      parameters:
        - {$ref: "#/components/parameters/exercise"}
        - {$ref: "#/components/parameters/version"}
        - {$ref: "#/components/parameters/seed"}
        - {$ref: "#/components/parameters/id_column"}
        - {$ref: "#/components/parameters/sheet"}
        - {name: format, in: query, schema: {enum: [csv, json, xlsx], default: csv}}
      requestBody:
        required: true
        content:
          text/csv:
            examples:
              class: {value: "student_id\n00123\n00124\n"}
          application/octet-stream: {}
          multipart/form-data: {schema: {$ref: "#/components/schemas/Upload"}}
      responses:
        "200":
          description: The class list with its new columns.
          headers: {X-Error-Rows: {$ref: "#/components/headers/X-Error-Rows"}}
          content:
            text/csv: {}
            application/json: {schema: {$ref: "#/components/schemas/Sheet"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/exercises/{name}/gradebook:
    post:
      operationId: exercise_gradebook
      tags: [Exercises]
      summary: Mark a class's answer sheet
      description: |
        Takes a CSV or XLSX sheet of up to 10,000 students, with a column that identifies them and
        one for each part. A bad or repeated row is left unmarked and spoils no other.
      security: [{key: []}]
      parameters:
        - {$ref: "#/components/parameters/exercise"}
        - {$ref: "#/components/parameters/version"}
        - {$ref: "#/components/parameters/seed"}
        - {$ref: "#/components/parameters/id_column"}
        - {$ref: "#/components/parameters/sheet"}
        - name: format
          in: query
          description: "`csv` and `xlsx` add the marks to the sheet. `moodle` and `canvas` are CSV import files."
          schema: {enum: [json, csv, xlsx, moodle, canvas], default: json}
        - name: title
          in: query
          description: The import file's mark column. For an existing Canvas assignment, `Title (id)`.
          schema: {$ref: "#/components/schemas/Text"}
        - {name: weights, in: query, description: "As in `z:2,p:1`.", schema: {$ref: "#/components/schemas/Pairs"}}
        - {name: mistake_credit, in: query, description: "As in `one-tail:0.5`.", schema: {$ref: "#/components/schemas/Pairs"}}
      requestBody:
        required: true
        content:
          text/csv:
            examples:
              class: {value: "student_id,z,p,mbf,posterior_null\n00123,1.5,0.13,1/3.1,49%\n"}
          application/octet-stream: {}
          multipart/form-data: {schema: {$ref: "#/components/schemas/Upload"}}
      responses:
        "200":
          description: The marks.
          headers:
            X-Error-Rows: {$ref: "#/components/headers/X-Error-Rows"}
            X-Warning: {description: The JSON reply's `warning` in every format., schema: {type: string}}
          content:
            application/json: {schema: {$ref: "#/components/schemas/Gradebook"}}
            text/csv: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/exercises/{name}/export:
    post:
      operationId: exercise_export
      tags: [Exercises]
      summary: A question bank that the LMS marks by itself
      security: [{key: []}]
      parameters: [{$ref: "#/components/parameters/exercise"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ExportRequest"}
            examples:
              moodle: {value: {format: moodle-xml, count: 3, seed: hw3}}
              canvas: {value: {format: canvas-qti, count: 3, seed: hw3, title: Homework 3}}
      responses:
        "200":
          description: Moodle XML, or a Canvas QTI 1.2 zip.
          content: {application/xml: {}, application/zip: {}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Busy"}

  /health:
    get:
      operationId: health
      tags: [Service]
      summary: Whether the service answers
      responses:
        "200":
          description: It does.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
              example: {status: ok, version: 0.1.0}

  /openapi.yaml:
    get:
      operationId: openapi
      tags: [Service]
      summary: This contract
      responses:
        "200":
          description: OpenAPI 3.1.
          content: {application/yaml: {example: "openapi: 3.1.0"}}

  /metrics:
    get:
      operationId: metrics
      tags: [Service]
      summary: Prometheus metrics, summed over the workers
      responses:
        "200":
          description: The text exposition format.
          content:
            text/plain: {example: 'minbf_requests_total{method="POST",route="/v1/mbf",status="200"} 3.0'}

components:
  securitySchemes:
    key: {type: http, scheme: bearer, description: One of the service's MINBF_API_KEYS.}

  headers:
    X-Error-Rows:
      description: The numbers of the first 200 rows with an error, separated by commas. Absent if there are none.
      schema: {type: string}

  parameters:
    exercise:
      name: name
      in: path
      required: true
      example: z-test
      schema: {enum: [z-test, p-to-mbf, posterior, type-one-error, choose-alpha, table-of-counts, interpretation]}
    version: {name: version, in: query, schema: {$ref: "#/components/schemas/Version"}}
    seed:
      name: seed
      in: query
      description: Names the assignment. A student's seed is their `seed` cell if they have one, else `seed:id`, else their id.
      schema: {$ref: "#/components/schemas/Text"}
    id_column:
      name: id_column
      in: query
      description: The heading that identifies students, if it is none of the usual ones.
      schema: {$ref: "#/components/schemas/Text"}
    test: {name: test, in: query, schema: {$ref: "#/components/schemas/TestName"}}
    df: {name: df, in: query, schema: {$ref: "#/components/schemas/Df"}}
    df2: {name: df2, in: query, schema: {$ref: "#/components/schemas/Df2"}}
    alternative: {name: alternative, in: query, schema: {$ref: "#/components/schemas/Alternative"}}
    prior_null: {name: prior_null, in: query, schema: {$ref: "#/components/schemas/PriorNull"}}
    prior_alternative: {name: prior_alternative, in: query, schema: {$ref: "#/components/schemas/PriorAlternative"}}
    sheet:
      name: sheet
      in: query
      description: The XLSX sheet's name. Needed only if several sheets fit.
      schema: {$ref: "#/components/schemas/Text"}

  responses:
    Refused:
      description: |
        400 unreadable, 401 or 403 key, 404, 405, 408 stalled body, 413 too large, 415 wrong
        content type, or 422 invalid. A 422 has `errors`, and also covers valid fields that
        together have no answer.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Busy:
      description: Too many large requests are under way.
      headers:
        Retry-After: {required: true, description: Seconds to wait., schema: {type: integer}}
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}

  schemas:
    # Single values

    P: {type: number, exclusiveMinimum: 0, maximum: 1, description: A p-value.}
    Probability: {type: number, minimum: 0, maximum: 1}
    OpenProbability: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
    Share: {type: [number, "null"], minimum: 0, maximum: 1, description: Null for a share of nothing.}
    Positive: {type: number, exclusiveMinimum: 0}
    Log: {type: number, maximum: 0, description: A natural log. Exact even where the value underflows.}
    Large: {type: [number, "null"], description: Null if too large for a double.}
    Count: {type: integer, minimum: 0, maximum: 1.0e+15}
    ExpectedCount: {type: number, minimum: 0, maximum: 1.0e+15}
    Size: {type: integer, minimum: 1, maximum: 1.0e+15}
    SizeForT: {type: integer, minimum: 2, maximum: 1.0e+9}
    Text: {type: string, minLength: 1, maxLength: 500}
    PriorNull: {type: number, minimum: 0, maximum: 1, description: P(H0) before the data.}
    PriorAlternative: {type: number, minimum: 0, maximum: 1, description: "P(Ha) before the data: Schield's γ."}
    Alpha: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1, default: 0.05}
    TestName: {enum: [z, t, chi2, f], default: z}
    Df: {type: number, minimum: 1, maximum: 1.0e+9, description: Degrees of freedom of t or chi2. For f the numerator's.}
    Df2: {type: number, minimum: 1, maximum: 1.0e+9, description: The denominator's degrees of freedom for f.}
    Alternative:
      enum: [two-sided, greater, less]
      default: two-sided
      description: chi2 and f have no direction, so leave it two-sided for them.
    Method:
      enum: [goodman, simple, unimodal, normal, sellke, held-ott]
      description: |
        Which alternatives the bound covers. The default is `goodman` when one parameter is tested
        (z, t, and chi2 or f with df 1) and `simple` otherwise. `unimodal` is for z only; it and
        `normal` are two-sided only.
    Scale: {enum: [goodman, jeffreys, kass-raftery], default: goodman, description: The words for `strength`.}
    Strength:
      description: The most that the evidence against the null can be, in the words of `scale`.
      enum: [none, weak, moderate, moderate-to-strong, strong-to-very-strong, bare-mention, substantial, positive, strong, very-strong, decisive, null]
    Relation:
      enum: ["=", "<", ">"]
      description: "`<` or `>` if only a bound on p was reported. `mbf` is then the value at that bound."
    BetaRule:
      enum: [equals-alpha, one-minus-alpha]
      description: Schield's two special cases.

    Levels: {type: array, minItems: 1, maxItems: 6, items: {$ref: "#/components/schemas/OpenProbability"}, description: A curve for each.}
    Version: {type: integer, minimum: 1, maximum: 1000, description: The newest if left out. Store it with the seed.}
    Pairs: {type: string, pattern: "^[^:,]*:?[^:,]*(,[^:,]*:?[^:,]*)*$"}
    Givens: {type: object, maxProperties: 50, additionalProperties: {type: number}}

    # Requests

    WithPrior:
      description: Even odds if left out, unless the operation requires a prior.
      properties:
        prior_null: {$ref: "#/components/schemas/PriorNull"}
        prior_alternative: {$ref: "#/components/schemas/PriorAlternative"}
      not: {required: [prior_null, prior_alternative]}
    WithRequiredPrior:
      allOf: [{$ref: "#/components/schemas/WithPrior"}]
      anyOf: [{required: [prior_null]}, {required: [prior_alternative]}]
    WithTest:
      properties:
        test: {$ref: "#/components/schemas/TestName"}
        df: {$ref: "#/components/schemas/Df"}
        df2: {$ref: "#/components/schemas/Df2"}
        alternative: {$ref: "#/components/schemas/Alternative"}
        method: {$ref: "#/components/schemas/Method"}
    WithBeta:
      properties:
        beta: {$ref: "#/components/schemas/Probability"}
        power: {$ref: "#/components/schemas/Probability"}
        beta_rule: {$ref: "#/components/schemas/BetaRule"}
      oneOf: [{required: [beta]}, {required: [power]}, {required: [beta_rule]}]
    WithSummaryOptions:
      allOf: [{$ref: "#/components/schemas/WithPrior"}]
      properties:
        alternative: {$ref: "#/components/schemas/Alternative"}
        alpha: {$ref: "#/components/schemas/Alpha"}
        method: {$ref: "#/components/schemas/Method", default: goodman}
        scale: {$ref: "#/components/schemas/Scale"}

    MbfRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/WithTest"}, {$ref: "#/components/schemas/WithPrior"}]
      properties:
        p: {$ref: "#/components/schemas/P"}
        statistic: {type: number}
        reported: {$ref: "#/components/schemas/Text", description: A result as a paper prints it.}
        scale: {$ref: "#/components/schemas/Scale"}
      oneOf: [{required: [p]}, {required: [statistic]}, {required: [reported]}]
      unevaluatedProperties: false
    PosteriorTableRequest:
      type: object
      description: The test and method apply to `p_values` only.
      allOf: [{$ref: "#/components/schemas/WithTest"}]
      properties:
        bayes_factors: {type: array, minItems: 1, maxItems: 10000, items: {$ref: "#/components/schemas/Positive"}}
        p_values: {type: array, minItems: 1, maxItems: 10000, items: {$ref: "#/components/schemas/P"}}
        priors_null:
          type: array
          minItems: 1
          maxItems: 10000
          items: {$ref: "#/components/schemas/PriorNull"}
          default: [0.9, 0.5, 0.25]
        scale: {$ref: "#/components/schemas/Scale"}
      not: {required: [bayes_factors, p_values]}
      unevaluatedProperties: false
    ReverseBayesRequest:
      type: object
      description: Exactly two of `p`, a prior and `min_posterior_null`.
      allOf: [{$ref: "#/components/schemas/WithTest"}, {$ref: "#/components/schemas/WithPrior"}]
      properties:
        p: {$ref: "#/components/schemas/P"}
        min_posterior_null: {$ref: "#/components/schemas/OpenProbability"}
      oneOf:
        - required: [p, min_posterior_null]
        - required: [p, prior_null]
        - required: [p, prior_alternative]
        - required: [min_posterior_null, prior_null]
        - required: [min_posterior_null, prior_alternative]
      unevaluatedProperties: false
    FalsePositiveRiskRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/WithRequiredPrior"}]
      required: [p, n, effect_size]
      properties:
        p: {$ref: "#/components/schemas/P", description: Two-sided.}
        n: {type: integer, minimum: 2, maximum: 5.0e+8, description: The size of each group.}
        effect_size: {type: number, exclusiveMinimum: 0, maximum: 100, description: The true difference if there is one in standard deviations.}
        alpha: {$ref: "#/components/schemas/Alpha", description: The level at which `power` is given.}
        target_risk: {$ref: "#/components/schemas/OpenProbability", default: 0.05}
      unevaluatedProperties: false
    ZTestRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/WithSummaryOptions"}]
      required: [mean, sd, n, null_mean]
      properties:
        mean: {type: number}
        sd: {$ref: "#/components/schemas/Positive"}
        n: {$ref: "#/components/schemas/Size"}
        null_mean: {type: number}
      unevaluatedProperties: false
    TTestRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/WithSummaryOptions"}]
      required: [mean, sd, n, null_mean]
      properties:
        mean: {type: number}
        sd: {$ref: "#/components/schemas/Positive"}
        n: {$ref: "#/components/schemas/SizeForT"}
        null_mean: {type: number}
      unevaluatedProperties: false
    WithTwoMeans:
      allOf: [{$ref: "#/components/schemas/WithSummaryOptions"}]
      required: [mean1, sd1, mean2, sd2]
      properties:
        mean1: {type: number}
        sd1: {$ref: "#/components/schemas/Positive"}
        mean2: {type: number}
        sd2: {$ref: "#/components/schemas/Positive"}
        null_difference: {type: number, default: 0}
    ZTestTwoMeansRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/WithTwoMeans"}]
      required: [n1, n2]
      properties:
        n1: {$ref: "#/components/schemas/Size"}
        n2: {$ref: "#/components/schemas/Size"}
      unevaluatedProperties: false
    TTestTwoMeansRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/WithTwoMeans"}]
      required: [n1, n2]
      properties:
        n1: {$ref: "#/components/schemas/SizeForT"}
        n2: {$ref: "#/components/schemas/SizeForT"}
        equal_variance: {type: boolean, default: false, description: True for Student's pooled test and false for Welch's.}
      unevaluatedProperties: false
    ProportionRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/WithSummaryOptions"}]
      required: [successes, n, null_proportion]
      properties:
        successes: {$ref: "#/components/schemas/Count"}
        n: {$ref: "#/components/schemas/Size"}
        null_proportion: {$ref: "#/components/schemas/OpenProbability"}
      unevaluatedProperties: false
    TwoProportionsRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/WithSummaryOptions"}]
      required: [successes1, n1, successes2, n2]
      properties:
        successes1: {$ref: "#/components/schemas/Count"}
        n1: {$ref: "#/components/schemas/Size"}
        successes2: {$ref: "#/components/schemas/Count"}
        n2: {$ref: "#/components/schemas/Size"}
      unevaluatedProperties: false
    EstimateRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/WithSummaryOptions"}]
      required: [estimate]
      properties:
        estimate: {type: number}
        standard_error: {$ref: "#/components/schemas/Positive", description: For a ratio it is that of the log of the ratio.}
        lower: {type: number}
        upper: {type: number}
        confidence: {type: number, minimum: 0.5, exclusiveMaximum: 1, default: 0.95, description: The level of `lower` and `upper`.}
        ratio: {type: boolean, default: false, description: "True for an odds, risk or hazard ratio, which is tested on the log scale."}
        null_value: {type: number, description: "1 for a ratio and otherwise 0, if left out."}
      oneOf: [{required: [standard_error]}, {required: [lower]}]
      dependentRequired: {lower: [upper], upper: [lower]}
      unevaluatedProperties: false
    Table:
      type: array
      description: "`[[a, b], [c, d]]`, with groups as rows. `greater` means ad > bc. At most 1,000,000 in all."
      minItems: 2
      maxItems: 2
      items: {type: array, minItems: 2, maxItems: 2, items: {type: integer, minimum: 0, maximum: 1000000}}
    TwoByTwoRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/WithPrior"}]
      required: [table]
      properties:
        table: {$ref: "#/components/schemas/Table"}
        alternative: {$ref: "#/components/schemas/Alternative"}
        method: {enum: [simple, normal], description: "`simple` if left out. `normal` needs two sides and no empty cell."}
        scale: {$ref: "#/components/schemas/Scale"}
      unevaluatedProperties: false
    TypeOneErrorRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/WithBeta"}, {$ref: "#/components/schemas/WithRequiredPrior"}]
      required: [alpha]
      properties:
        alpha: {$ref: "#/components/schemas/OpenProbability"}
        population: {$ref: "#/components/schemas/Size", default: 1000, description: How many tests `counts` adds up to.}
      unevaluatedProperties: false
    AlphaRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/WithBeta"}, {$ref: "#/components/schemas/WithRequiredPrior"}]
      required: [bayesian_type_one_error]
      properties:
        bayesian_type_one_error: {$ref: "#/components/schemas/OpenProbability", description: The target.}
      unevaluatedProperties: false
    ClassicalRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/WithRequiredPrior"}]
      required: [bayesian_type_one_error, bayesian_type_two_error]
      properties:
        bayesian_type_one_error: {$ref: "#/components/schemas/OpenProbability"}
        bayesian_type_two_error: {$ref: "#/components/schemas/Probability"}
      unevaluatedProperties: false
    CountsRequest:
      allOf: [{$ref: "#/components/schemas/Counts"}]
      unevaluatedProperties: false
    PValueRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/WithRequiredPrior"}]
      required: [p]
      properties:
        p: {$ref: "#/components/schemas/P"}
        alternative: {$ref: "#/components/schemas/Alternative"}
      unevaluatedProperties: false
    SampleSizeRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/WithBeta"}]
      required: [alpha, sd, separation]
      properties:
        alpha: {$ref: "#/components/schemas/OpenProbability"}
        sd: {$ref: "#/components/schemas/Positive"}
        separation: {$ref: "#/components/schemas/Positive", description: The distance between the two hypotheses' means.}
        alternative: {enum: [two-sided, greater, less], default: greater}
      unevaluatedProperties: false
    Column:
      type: array
      maxItems: 1000000
      description: A value for each row. Items are checked row by row, and a bad one spoils only its row.
    BatchRequest:
      type: object
      description: Each list must be of the same length. A single value serves every row.
      properties:
        p: {oneOf: [{$ref: "#/components/schemas/P"}, {$ref: "#/components/schemas/Column"}]}
        statistic: {oneOf: [{type: number}, {$ref: "#/components/schemas/Column"}]}
        reported: {oneOf: [{$ref: "#/components/schemas/Text"}, {$ref: "#/components/schemas/Column"}]}
        test: {$ref: "#/components/schemas/TestName"}
        df: {oneOf: [{$ref: "#/components/schemas/Df"}, {$ref: "#/components/schemas/Column"}]}
        df2: {oneOf: [{$ref: "#/components/schemas/Df2"}, {$ref: "#/components/schemas/Column"}]}
        alternative: {$ref: "#/components/schemas/Alternative"}
        method: {$ref: "#/components/schemas/Method"}
        scale: {enum: [goodman, jeffreys, kass-raftery], description: Send it to get a `strength` column.}
        prior_null: {oneOf: [{$ref: "#/components/schemas/PriorNull"}, {$ref: "#/components/schemas/Column"}]}
        prior_alternative: {oneOf: [{$ref: "#/components/schemas/PriorAlternative"}, {$ref: "#/components/schemas/Column"}]}
      oneOf: [{required: [p]}, {required: [statistic]}, {required: [reported]}]
      not: {required: [prior_null, prior_alternative]}
      unevaluatedProperties: false
    WithRubric:
      properties:
        version: {$ref: "#/components/schemas/Version"}
        weights:
          type: object
          description: By part. 1 if left out.
          maxProperties: 50
          additionalProperties: {type: number, minimum: 0, maximum: 1000}
        mistake_credit:
          type: object
          description: By misconception code, as a share of the part's weight. 0 if left out.
          maxProperties: 50
          additionalProperties: {$ref: "#/components/schemas/Probability"}
    WithProblem:
      properties:
        version: {$ref: "#/components/schemas/Version"}
        seed: {$ref: "#/components/schemas/Text"}
        givens: {$ref: "#/components/schemas/Givens", description: The numbers of your own problem.}
      oneOf: [{required: [seed]}, {required: [givens]}]
    VariantRequest:
      type: object
      required: [seed]
      properties:
        version: {$ref: "#/components/schemas/Version"}
        seed: {$ref: "#/components/schemas/Text"}
      unevaluatedProperties: false
    SolutionRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/WithProblem"}]
      unevaluatedProperties: false
    GradeRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/WithProblem"}, {$ref: "#/components/schemas/WithRubric"}]
      required: [answers]
      properties:
        answers:
          type: object
          description: By part, as the student typed them. One left out is blank.
          maxProperties: 50
          additionalProperties: {type: [string, number, "null"]}
      unevaluatedProperties: false
    ExportRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/WithRubric"}]
      required: [format]
      properties:
        format: {enum: [moodle-xml, canvas-qti]}
        count: {type: integer, minimum: 1, maximum: 500, default: 50}
        seed: {$ref: "#/components/schemas/Text", default: bank, description: "The variants' seeds are `seed:1`, `seed:2` and so on."}
        title: {$ref: "#/components/schemas/Text"}
        instructions: {$ref: "#/components/schemas/Text", description: Plain text to show above the questions.}
      unevaluatedProperties: false
    Upload:
      type: object
      required: [file]
      properties:
        file: {type: string, format: binary, contentMediaType: application/octet-stream}
      additionalProperties: false

    # Replies

    Problem:
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string, description: The cause and how to fix it.}
        errors:
          type: array
          items:
            type: object
            required: [pointer, detail]
            properties:
              pointer: {type: string, description: "The field, as in `#/p` or `#/table/0/1`. `#` is the whole request."}
              detail: {type: string}
    Notice:
      type: object
      required: [code, message]
      properties:
        code:
          enum:
            - asymmetric-interval
            - default-simple
            - direction-assumed
            - few-successes
            - goodman-overstates
            - inconsistent-p
            - opposite-direction
            - poor-approximation
            - small-sample
            - statistic-unused
            - worse-than-chance
        message: {type: string}
        index: {type: integer, description: In a batch the row that it is about.}
    Warned:
      type: object
      required: [warnings]
      properties:
        warnings: {type: array, items: {$ref: "#/components/schemas/Notice"}}
    BothPriors:
      allOf: [{$ref: "#/components/schemas/Warned"}]
      required: [prior_null, prior_alternative]
      properties:
        prior_null: {$ref: "#/components/schemas/PriorNull"}
        prior_alternative: {$ref: "#/components/schemas/PriorAlternative"}
    TestUsed:
      properties:
        test: {$ref: "#/components/schemas/TestName"}
        df: {type: [number, "null"]}
        df2: {type: [number, "null"]}
    Bound:
      allOf: [{$ref: "#/components/schemas/BothPriors"}]
      required: [alternative, statistic, p, log_p, method, mbf, log_mbf, min_posterior_null, interpretation]
      properties:
        alternative: {$ref: "#/components/schemas/Alternative"}
        statistic:
          type: [number, "null"]
          description: From a two-sided p it is the size only. For a 2×2 table it is the odds ratio ad/bc. Null if infinite or undefined.
        p: {$ref: "#/components/schemas/Probability"}
        log_p: {$ref: "#/components/schemas/Log"}
        method: {$ref: "#/components/schemas/Method"}
        mbf: {$ref: "#/components/schemas/Probability", description: The minimum Bayes factor of the null over the alternative.}
        log_mbf: {$ref: "#/components/schemas/Log"}
        min_posterior_null: {$ref: "#/components/schemas/Share", description: The floor on P(H0 | data). Null for relation `<`.}
        interpretation: {type: string, description: Its limits are rounded outwards so that they stay true.}
    Strengths:
      allOf: [{$ref: "#/components/schemas/Bound"}]
      required: [relation, fraction, max_bf10, mbf_to_p_ratio, scale, strength]
      properties:
        relation: {$ref: "#/components/schemas/Relation"}
        fraction: {type: string, description: "The MBF as in `1/6.8`."}
        max_bf10: {$ref: "#/components/schemas/Large", description: 1/mbf. Null for relation `<`.}
        mbf_to_p_ratio: {$ref: "#/components/schemas/Large", description: How many times p overstates the evidence. Null for relation `<` and where log_p is below −1e9.}
        scale: {$ref: "#/components/schemas/Scale"}
        strength: {$ref: "#/components/schemas/Strength"}
    Evidence:
      allOf: [{$ref: "#/components/schemas/Strengths"}, {$ref: "#/components/schemas/TestUsed"}]
      required: [test, df, df2]
      properties:
        reported: {type: string}
    TwoByTwo:
      allOf: [{$ref: "#/components/schemas/Strengths"}]
      required: [table, p_values]
      properties:
        table: {$ref: "#/components/schemas/Table"}
        p_values:
          type: object
          description: "`p` is Fisher's. `central` and `blaker` are two-sided only."
          required: [fisher, mid_p, liebermeister]
          properties:
            fisher: {$ref: "#/components/schemas/Probability"}
            mid_p: {$ref: "#/components/schemas/Probability"}
            liebermeister: {$ref: "#/components/schemas/Probability"}
            central: {$ref: "#/components/schemas/Probability"}
            blaker: {$ref: "#/components/schemas/Probability"}
    ReverseBayes:
      allOf: [{$ref: "#/components/schemas/Bound"}, {$ref: "#/components/schemas/TestUsed"}]
      required: [test, df, df2, solved_for]
      properties:
        solved_for: {enum: [p, prior, min_posterior_null], description: A solved p or prior_null is the largest that reaches the floor.}
    PosteriorTable:
      allOf: [{$ref: "#/components/schemas/Warned"}, {$ref: "#/components/schemas/TestUsed"}]
      required: [scale, rows]
      properties:
        alternative: {$ref: "#/components/schemas/Alternative"}
        method: {$ref: "#/components/schemas/Method"}
        scale: {$ref: "#/components/schemas/Scale"}
        rows:
          type: array
          items:
            type: object
            required: [p, bayes_factor, log_bayes_factor, strength, prior_null, prior_alternative, prior_odds, posterior_odds, posterior_null, is_floor]
            properties:
              p: {type: [number, "null"]}
              bayes_factor: {type: number, minimum: 0}
              log_bayes_factor: {type: number}
              strength: {$ref: "#/components/schemas/Strength"}
              prior_null: {$ref: "#/components/schemas/PriorNull"}
              prior_alternative: {$ref: "#/components/schemas/PriorAlternative"}
              prior_odds: {$ref: "#/components/schemas/Large"}
              posterior_odds: {$ref: "#/components/schemas/Large"}
              posterior_null: {$ref: "#/components/schemas/Probability"}
              is_floor: {type: boolean, description: True for a row from a p-value. Its posterior is "at least".}
    FalsePositiveRisk:
      allOf: [{$ref: "#/components/schemas/BothPriors"}]
      required: [p, n, effect_size, alpha, target_risk, likelihood_ratio, log_likelihood_ratio, p_equals, p_less_than, power, prior_alternative_needed, interpretation]
      properties:
        p: {type: number}
        n: {type: integer}
        effect_size: {type: number}
        alpha: {type: number}
        target_risk: {type: number}
        likelihood_ratio: {$ref: "#/components/schemas/Large", description: Of the stated effect over the null at the p seen.}
        log_likelihood_ratio: {type: number}
        p_equals: {$ref: "#/components/schemas/Probability", description: The risk among tests that give this p.}
        p_less_than: {$ref: "#/components/schemas/Probability", description: The risk among tests that give this p or less.}
        power: {$ref: "#/components/schemas/Probability", description: At `alpha`.}
        prior_alternative_needed: {$ref: "#/components/schemas/Probability", description: For `p_equals` to be `target_risk`.}
        interpretation: {type: string}
    SummaryTest:
      allOf: [{$ref: "#/components/schemas/BothPriors"}]
      required: [alternative, alpha, method, scale, estimate, standard_error, statistic, df, p, log_p, confidence_interval, decision, evidence, steps]
      properties:
        alternative: {$ref: "#/components/schemas/Alternative"}
        alpha: {type: number}
        method: {$ref: "#/components/schemas/Method"}
        scale: {$ref: "#/components/schemas/Scale"}
        estimate: {type: number, description: The mean or proportion or difference or estimate that was tested.}
        standard_error: {$ref: "#/components/schemas/Positive", description: The statistic's denominator. For a ratio it is on the log scale.}
        statistic: {type: number}
        df: {type: [number, "null"], description: Null for a z test.}
        p: {$ref: "#/components/schemas/Probability", description: Fisher's p-value.}
        log_p: {$ref: "#/components/schemas/Log"}
        confidence_interval:
          type: array
          description: "`[lower, upper]` for `estimate` at level 1 − alpha. One-sided for a one-sided test, with null for an infinite end."
          minItems: 2
          maxItems: 2
          items: {type: [number, "null"]}
        decision:
          type: object
          description: The Neyman-Pearson decision. It rejects if p ≤ alpha.
          required: [alpha, critical_values, reject_null]
          properties:
            alpha: {type: number}
            critical_values: {type: array, minItems: 1, maxItems: 2, items: {$ref: "#/components/schemas/Large"}}
            reject_null: {type: boolean}
        evidence: {$ref: "#/components/schemas/Evidence"}
        steps: {type: array, items: {type: string}}
    OneMeanTest:
      allOf: [{$ref: "#/components/schemas/SummaryTest"}]
      required: [mean, sd, n, null_mean]
      properties: {mean: {type: number}, sd: {type: number}, n: {type: integer}, null_mean: {type: number}}
    TwoMeansTest:
      allOf: [{$ref: "#/components/schemas/SummaryTest"}]
      required: [mean1, sd1, n1, mean2, sd2, n2, null_difference]
      properties:
        mean1: {type: number}
        sd1: {type: number}
        n1: {type: integer}
        mean2: {type: number}
        sd2: {type: number}
        n2: {type: integer}
        null_difference: {type: number}
        equal_variance: {type: boolean}
    ProportionTest:
      allOf: [{$ref: "#/components/schemas/SummaryTest"}]
      required: [successes, n, null_proportion]
      properties: {successes: {type: integer}, n: {type: integer}, null_proportion: {type: number}}
    TwoProportionsTest:
      allOf: [{$ref: "#/components/schemas/SummaryTest"}]
      required: [successes1, n1, successes2, n2]
      properties: {successes1: {type: integer}, n1: {type: integer}, successes2: {type: integer}, n2: {type: integer}}
    EstimateTest:
      allOf: [{$ref: "#/components/schemas/SummaryTest"}]
      required: [lower, upper, confidence, ratio, null_value]
      properties:
        lower: {type: [number, "null"]}
        upper: {type: [number, "null"]}
        confidence: {type: [number, "null"]}
        ratio: {type: boolean}
        null_value: {type: number}
    Counts:
      type: object
      required: [true_negative, false_positive, false_negative, true_positive]
      properties:
        true_negative: {$ref: "#/components/schemas/ExpectedCount"}
        false_positive: {$ref: "#/components/schemas/ExpectedCount"}
        false_negative: {$ref: "#/components/schemas/ExpectedCount"}
        true_positive: {$ref: "#/components/schemas/ExpectedCount"}
    Shares:
      type: object
      required: [true_negative, false_positive, false_negative, true_positive]
      properties:
        true_negative: {$ref: "#/components/schemas/Share"}
        false_positive: {$ref: "#/components/schemas/Share"}
        false_negative: {$ref: "#/components/schemas/Share"}
        true_positive: {$ref: "#/components/schemas/Share"}
    Rates:
      required: [alpha, beta, power]
      properties:
        alpha: {$ref: "#/components/schemas/Probability"}
        beta: {$ref: "#/components/schemas/Probability"}
        power: {$ref: "#/components/schemas/Probability"}
    BayesianErrors:
      required: [bayesian_type_one_error, bayesian_type_two_error, ppv, npv]
      properties:
        bayesian_type_one_error: {$ref: "#/components/schemas/Share", description: P(H0 | rejection).}
        bayesian_type_two_error: {$ref: "#/components/schemas/Share", description: P(Ha | no rejection).}
        ppv: {$ref: "#/components/schemas/Share", description: P(Ha | rejection).}
        npv: {$ref: "#/components/schemas/Share", description: P(H0 | no rejection).}
    Approximated:
      allOf: [{$ref: "#/components/schemas/BothPriors"}, {$ref: "#/components/schemas/Rates"}]
      required: [beta_rule, approximation, interpretation]
      properties:
        beta_rule: {type: [string, "null"]}
        approximation: {$ref: "#/components/schemas/Share", description: Eq. 4. Null unless beta equals alpha and it is at most 1.}
        interpretation: {type: string}
    TypeOneError:
      allOf: [{$ref: "#/components/schemas/Approximated"}, {$ref: "#/components/schemas/BayesianErrors"}]
      required: [population, counts]
      properties:
        population: {type: integer}
        counts: {$ref: "#/components/schemas/Counts"}
    AlphaNeeded:
      allOf: [{$ref: "#/components/schemas/Approximated"}]
      required: [bayesian_type_one_error]
      properties:
        bayesian_type_one_error: {type: number}
    ClassicalErrors:
      allOf: [{$ref: "#/components/schemas/BothPriors"}, {$ref: "#/components/schemas/Rates"}]
      required: [bayesian_type_one_error, bayesian_type_two_error]
      properties: {bayesian_type_one_error: {type: number}, bayesian_type_two_error: {type: number}}
    CountRates:
      allOf:
        - $ref: "#/components/schemas/BothPriors"
        - $ref: "#/components/schemas/Counts"
        - $ref: "#/components/schemas/BayesianErrors"
      required: [population, alpha, beta, sensitivity, specificity, row_shares, column_shares, table_shares]
      properties:
        population: {type: number}
        alpha: {$ref: "#/components/schemas/Share"}
        beta: {$ref: "#/components/schemas/Share"}
        sensitivity: {$ref: "#/components/schemas/Share"}
        specificity: {$ref: "#/components/schemas/Share"}
        row_shares: {$ref: "#/components/schemas/Shares", description: Of the tests with the same verdict.}
        column_shares: {$ref: "#/components/schemas/Shares", description: Of the tests with the same state of nature.}
        table_shares: {$ref: "#/components/schemas/Shares", description: Of all the tests.}
    PValueReadings:
      allOf: [{$ref: "#/components/schemas/BothPriors"}]
      required: [p, alternative, posterior_null, posterior_alternative, mbf, min_posterior_null, interpretation]
      properties:
        p: {type: number}
        alternative: {$ref: "#/components/schemas/Alternative"}
        posterior_null: {$ref: "#/components/schemas/Share", description: Schield's value with alpha = beta = p.}
        posterior_alternative: {$ref: "#/components/schemas/Share"}
        mbf: {$ref: "#/components/schemas/Probability"}
        min_posterior_null: {$ref: "#/components/schemas/Probability"}
        interpretation: {type: string}
    SampleSize:
      allOf: [{$ref: "#/components/schemas/Warned"}, {$ref: "#/components/schemas/Rates"}]
      required: [sd, separation, alternative, beta_rule, n, achieved_beta, achieved_power]
      properties:
        sd: {type: number}
        separation: {type: number}
        alternative: {$ref: "#/components/schemas/Alternative"}
        beta_rule: {type: [string, "null"]}
        n: {type: integer, minimum: 1}
        achieved_beta: {$ref: "#/components/schemas/Probability", description: With this whole n. `beta` is the one asked for.}
        achieved_power: {$ref: "#/components/schemas/Probability"}
    Numbers: {type: array, items: {type: [number, "null"]}}
    Labels: {type: array, items: {type: [string, "null"]}}
    Batch:
      allOf: [{$ref: "#/components/schemas/Warned"}]
      required: [count, test, alternative, method, prior_null, prior_alternative, statistic, p, mbf, log_mbf, min_posterior_null, errors, error_count, warning_count]
      properties:
        count: {type: integer}
        test: {$ref: "#/components/schemas/TestName"}
        alternative: {$ref: "#/components/schemas/Alternative"}
        method: {description: An array if rows differ., oneOf: [{$ref: "#/components/schemas/Method"}, {$ref: "#/components/schemas/Labels"}]}
        prior_null: {oneOf: [{type: number}, {$ref: "#/components/schemas/Numbers"}]}
        prior_alternative: {oneOf: [{type: number}, {$ref: "#/components/schemas/Numbers"}]}
        statistic: {$ref: "#/components/schemas/Numbers"}
        p: {$ref: "#/components/schemas/Numbers"}
        mbf: {$ref: "#/components/schemas/Numbers"}
        log_mbf: {$ref: "#/components/schemas/Numbers"}
        min_posterior_null: {$ref: "#/components/schemas/Numbers"}
        relation: {$ref: "#/components/schemas/Labels", description: For `reported`.}
        read_as: {$ref: "#/components/schemas/Labels", description: For `reported`. The test and sides of each row.}
        scale: {$ref: "#/components/schemas/Scale"}
        strength: {$ref: "#/components/schemas/Labels", description: If `scale` was sent.}
        errors:
          type: array
          description: The first 1,000.
          items:
            type: object
            required: [index, detail]
            properties: {index: {type: integer, description: From 0.}, detail: {type: string}}
        error_count: {type: integer}
        warning_count: {type: integer, description: "`warnings` lists at most 1,000 about rows."}
    Sheet:
      type: object
      required: [above_header, columns, rows]
      properties:
        above_header: {type: array, items: {type: array, items: {type: string}}, description: Titles and notes.}
        columns: {type: array, items: {type: string}, description: A repeated or empty heading gains its column's number.}
        rows: {type: array, items: {type: object, additionalProperties: true}}
    Axis:
      type: object
      required: [label, low, high, log]
      properties: {label: {type: string}, low: {type: number}, high: {type: number}, log: {type: boolean}}
    Chart:
      type: object
      required: [name, inputs, title, description, x_axis, y_axis, series, values]
      properties:
        name: {type: string}
        inputs: {type: object, additionalProperties: true}
        title: {type: string}
        description: {type: string}
        x_axis: {$ref: "#/components/schemas/Axis"}
        y_axis: {$ref: "#/components/schemas/Axis"}
        series:
          type: array
          items:
            type: object
            required: [name, label, x, y, kind, colour]
            properties:
              name: {type: string}
              label: {type: string}
              x: {$ref: "#/components/schemas/Numbers"}
              y: {$ref: "#/components/schemas/Numbers", description: Null is a gap.}
              kind: {enum: [line, guide, area, hatched, stem, point, bar], description: A bar's y is the null's share.}
              colour: {type: integer, description: Series that belong together share one.}
        values: {type: object, additionalProperties: {type: [number, "null"]}, description: The numbers behind the labels.}
    Names: {type: array, items: {type: string}}
    Named:
      type: object
      required: [name, version]
      properties: {name: {type: string}, version: {type: integer}}
    Catalogue:
      type: object
      required: [exercises]
      properties:
        exercises:
          type: array
          items:
            allOf: [{$ref: "#/components/schemas/Named"}]
            required: [title, givens, parts, misconceptions]
            properties:
              title: {type: string}
              givens: {$ref: "#/components/schemas/Names"}
              parts: {$ref: "#/components/schemas/Names"}
              misconceptions: {$ref: "#/components/schemas/Names"}
    Posed:
      allOf: [{$ref: "#/components/schemas/Named"}]
      required: [seed, givens]
      properties:
        seed: {type: [string, "null"]}
        givens: {$ref: "#/components/schemas/Givens"}
    Variant:
      allOf: [{$ref: "#/components/schemas/Posed"}]
      required: [prompt, instructions, parts]
      properties:
        instructions: {type: string, description: How to write an answer. Show it to the student.}
        prompt: {type: string, description: Plain text. A table is written as in Markdown.}
        parts:
          type: array
          items:
            type: object
            required: [name, question, options]
            properties:
              name: {type: string}
              question: {type: string}
              options: {type: [object, "null"], additionalProperties: {type: string}, description: By letter. Null unless it is multiple choice.}
    Route:
      enum: [software, printed-table, rounded-steps, own-answers, null]
      description: The plainest way to reach the answer. `own-answers` goes on from what the student wrote for earlier parts.
    Solution:
      allOf: [{$ref: "#/components/schemas/Posed"}]
      required: [prompt, answers, steps, accepted, mistakes]
      properties:
        prompt: {type: [string, "null"]}
        answers: {type: object, additionalProperties: {type: [number, string]}}
        steps: {type: array, items: {type: string}}
        accepted:
          type: object
          description: By part, the values that get full marks when correctly rounded.
          additionalProperties:
            type: array
            items:
              type: object
              required: [value, route, rounded]
              properties:
                value: {type: number}
                route: {$ref: "#/components/schemas/Route"}
                rounded: {$ref: "#/components/schemas/Names"}
        mistakes:
          type: object
          description: By part and code, the value or letter that the mistake gives.
          additionalProperties: {type: object, additionalProperties: {type: [number, string, "null"]}}
    Marks:
      type: object
      description: By part.
      additionalProperties:
        type: object
        required: [status, score, max_score, read_as, route, rounded, carried_from, matched, misconception, also_fits, feedback]
        properties:
          status: {enum: [correct, carried-forward, incorrect, unreadable, blank]}
          score: {type: number}
          max_score: {type: number}
          read_as: {type: [number, string, "null"]}
          route: {$ref: "#/components/schemas/Route"}
          rounded: {$ref: "#/components/schemas/Names", description: What the route rounded on the way.}
          carried_from: {$ref: "#/components/schemas/Names", description: The wrong parts that this one follows from.}
          matched: {type: [number, "null"], description: The route's or mistake's value that the answer fits.}
          misconception: {type: [string, "null"]}
          also_fits: {$ref: "#/components/schemas/Names", description: Other mistakes that give the same digits.}
          feedback: {type: string, description: For the student. It never holds the answer.}
    Grade:
      allOf: [{$ref: "#/components/schemas/Posed"}]
      required: [score, max_score, parts]
      properties:
        score: {type: number}
        max_score: {type: number}
        parts: {$ref: "#/components/schemas/Marks"}
    GradescopeResults:
      type: object
      required: [score, tests]
      properties:
        score: {type: number}
        tests:
          type: array
          items:
            type: object
            required: [name, score, max_score, status, output, output_format, visibility]
            properties:
              name: {type: string}
              score: {type: number}
              max_score: {type: number}
              status: {enum: [passed, failed]}
              output: {type: string}
              output_format: {const: text}
              visibility: {const: visible}
    Gradebook:
      allOf: [{$ref: "#/components/schemas/Named"}]
      required: [max_score, students, error_count, warning, misconceptions]
      properties:
        warning: {type: [string, "null"], description: Set if so few answers fit that the seeds may be wrong.}
        max_score: {type: number}
        students:
          type: array
          items:
            type: object
            required: [row, id, seed, score, parts, error]
            properties:
              row: {type: integer, description: As a spreadsheet numbers it.}
              id: {type: string}
              seed: {type: string}
              score: {type: [number, "null"], description: Null for missing work and for a row with an error.}
              parts: {$ref: "#/components/schemas/Marks"}
              error: {type: [string, "null"]}
        error_count: {type: integer}
        misconceptions:
          type: array
          description: The commonest first.
          items:
            type: object
            required: [part, code, count]
            properties: {part: {type: string}, code: {type: string}, count: {type: integer}}
    Health:
      type: object
      required: [status, version]
      properties: {status: {const: ok}, version: {type: string}}
