"""Every example in the contract is replayed. The fixtures validate each exchange."""

import pytest

from tests.support.contract import OPERATIONS, resolve


def examples():
    for (method, template), operation in OPERATIONS.items():
        in_path = {
            each["name"]: each["example"]
            for each in map(resolve, operation.get("parameters", ()))
            if each["in"] == "path"
        }
        content = resolve(operation.get("requestBody", {})).get("content", {})
        bodies = [
            (media_type, example["value"])
            for media_type, described in content.items()
            for example in described.get("examples", {}).values()
        ]
        assert bodies or method == "GET", f"{template} has no example"
        for media_type, body in bodies or [(None, None)]:
            name = operation["operationId"]
            yield pytest.param(name, template, in_path, media_type, body, id=name)


@pytest.mark.parametrize(("name", "template", "in_path", "media_type", "body"), list(examples()))
def test_example(api, http, tmp_path, name, template, in_path, media_type, body):
    method, path = getattr(api, name), template.format(**in_path)
    sent = []
    api.session.hooks["response"].append(lambda response, **_: sent.append(response))
    try:
        if media_type == "text/csv":
            (tmp_path / "in.csv").write_text(body)
            method(source=tmp_path / "in.csv", destination=tmp_path / "out.csv", **in_path)
        elif name == "exercise_export":
            method(destination=tmp_path / "bank", **in_path, **body)
        else:
            method(**in_path, **(body or {}))
    finally:
        api.session.hooks["response"].pop()
    (response,) = sent
    assert response.request.path_url.partition("?")[0] == path
    if media_type == "application/json":
        assert response.content == http(path, json=body).content


def test_the_contract_and_swagger_ui_are_served(api, http):
    assert "operationId: mbf\n" in api.openapi()
    page = http("/docs", "GET", allow_redirects=False)
    assert page.status_code == 200
    assert '"validatorUrl": null' in page.text
    assert "https://" not in page.text
    assert http("/docs/swagger-ui-bundle.js", "GET").status_code == 200
