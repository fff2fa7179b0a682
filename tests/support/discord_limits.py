"""What Discord demands and the simulator does not check."""

import json
import re
from functools import cache
from pathlib import Path

import jsonschema_rs

from tests.support.harness import parts_of

OPENAPI = Path(__file__).parents[3] / "shared" / "discord-openapi.json"
_CALLBACKS = {
    **dict.fromkeys((4, 5), "CreateMessageInteraction"),
    **dict.fromkeys((6, 7), "UpdateMessageInteraction"),
    8: "ApplicationCommandAutocomplete",
    9: "ModalInteraction",
}


def check_commands(commands):
    assert len(commands) <= 100
    for command in commands:
        assert _check_command(command) <= 8000, command["name"]


def _check_command(command):
    """Its size, as Discord counts it."""
    description, choices, options = (command.get(key) or empty for key, empty in _PARTS)
    assert 1 <= len(command["name"]) <= 32
    assert len(description) <= 100 and not description.endswith("…"), f"{command['name']} needs a short description"
    assert len(choices) <= 25 and len(options) <= 25
    own = len(command["name"]) + len(description) + sum(len(c["name"]) + len(str(c["value"])) for c in choices)
    return own + sum(map(_check_command, options))


_PARTS = (("description", ""), ("choices", []), ("options", []))


def check_request(request):
    body = request.json
    if request.method == "PUT" and request.path.endswith("/commands"):
        check_commands(body)
    elif isinstance(body, dict):
        message = body.get("data") or body
        choices = message.get("choices", [])
        assert len(choices) <= 25
        assert all(1 <= len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100 for choice in choices)
        assert len(message.get("attachments") or []) <= 10
        parts = list(parts_of(message.get("components") or []))
        texts = [part["content"] for part in parts if "content" in part]
        assert len(parts) <= 40 and sum(map(len, texts)) <= 4000
        if any("@" in text for text in (message.get("content") or "", *texts)):
            assert message["allowed_mentions"]["parse"] == []
    if body is not None and OPENAPI.exists():
        _check_against_openapi(request.method, request.path, body)


def _check_against_openapi(method, path, body):
    operation = next(((t, m) for pattern, t, m in _operations() if m == method.lower() and pattern.match(path)), None)
    assert operation, f"{method} {path} is not in Discord's API"
    body = json.loads(json.dumps(body))
    for attachment in ((body.get("data") or body).get("attachments") or []) if isinstance(body, dict) else []:
        attachment["id"] = str(attachment["id"])
    template, method = operation
    kind = _CALLBACKS[body["type"]] if template.endswith("/callback") else None
    validator = _validator(template, method, kind)
    assert validator.is_valid(body), f"{method} {template}: {_deepest_fault(validator, body)}"


def _deepest_fault(validator, body):
    """Discord's schemas are full of alternatives, and the fault that lies deepest is the one that was meant."""
    fault = max(validator.evaluate(body).errors(), key=lambda each: each["instanceLocation"].count("/"))
    return f"{fault['instanceLocation'].lstrip('/')}: {fault['error'][-300:]}"


@cache
def _spec():
    return json.loads(OPENAPI.read_text(encoding="utf-8"))


@cache
def _operations():
    """Literal paths come before those with placeholders."""
    templates = sorted(_spec()["paths"], key=lambda template: template.count("{"))
    return [
        (re.compile(re.sub(r"\{\w+\}", "[^/]+", template) + "$"), template, method)
        for template in templates
        for method in _spec()["paths"][template]
    ]


@cache
def _validator(template, method, kind):
    schema = _spec()["paths"][template][method]["requestBody"]["content"]["application/json"]["schema"]
    schema = {"$ref": f"#/components/schemas/{kind}CallbackRequest"} if kind else schema
    return jsonschema_rs.Draft202012Validator({**schema, "components": _spec()["components"]})
