"""The OpenAPI document says what the server does, and its answers are compressed."""

import gzip
import json
import re
from contextlib import closing
from http.client import HTTPConnection

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from continental_server.net import openapi
from continental_server.net.http import make_app
from continental_server.net.routes import ROUTES
from tests.server.peer import ONE_DEAL
from tests.support.servers import PATIENCE

DOCUMENT = openapi.document(ROUTES)


def ask(server, path, method="GET", body=None, **headers):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
        connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
        reply = connection.getresponse()
        return reply, reply.read()


def test_the_document_is_valid_and_has_every_path_that_is_served(server):
    served = json.loads(server.get("/v1/openapi.json")[1])
    validate(served)
    assert served["openapi"].startswith("3.1") and served["servers"] == [{"url": server.url}]
    assert served["paths"].keys() == {route.path_format for route in make_app(None).routes}


def test_every_operation_and_field_is_described():
    schemas = DOCUMENT["components"]["schemas"]
    assert all(operation["summary"] for methods in DOCUMENT["paths"].values() for operation in methods.values())
    fields = {
        f"{name}.{field}": about["description"]
        for name, schema in schemas.items()
        for field, about in schema.get("properties", {}).items()
        if not name.startswith("Stored")  # the page on records explains those
    }
    assert [field for field, description in fields.items() if not description] == []


async def test_each_answer_fits_its_schema(server, peers):
    table, (player,) = await peers.seated(server, humans=1, rules=ONE_DEAL)
    await player.play_out()
    await player.call("register", handle="Described")
    tournament = (await player.call("create_tournament", name="Cup", rounds=1))["tournament"]
    await player.call("enter_tournament", tournament=tournament)
    values = {"table": table, "tournament": tournament, "handle": "Described", "ladder": "people", "port": server.port}
    bodies = {"review_record": gzip.compress(server.get(f"/v1/tables/{table}/record")[1]), "qr_code": '{"text": "a"}'}
    bodies["kept_players"] = json.dumps({"remember": player.token})
    bodies |= {"check_rules": "{}", "open_rules_file": "players = 3"}
    for template, methods in DOCUMENT["paths"].items():
        path = template.format(**values, file="index.js" if template.startswith("/sdk") else "") + "?seat=0"
        for method, operation in methods.items():
            body = bodies.get(operation["operationId"])
            reply, answer = ask(server, path, method.upper(), body, Origin=server.url, Content_Type="application/json")
            status = "default" if path.startswith("/v1/club") else str(reply.status)  # this server is no club
            [(media_type, content)] = operation["responses"][status]["content"].items()
            assert media_type in (reply.headers.get_content_type(), "*/*"), path
            if "schema" in content:
                Draft202012Validator(DOCUMENT | content["schema"]).validate(json.loads(answer))
    for path in (f"/v1/tables/{table}/record", "/v1/openapi.json", "/v1/reference", "/sdk/client.js"):
        reply, packed = ask(server, path, Accept_Encoding="gzip")
        assert gzip.decompress(packed) == server.get(path)[1] and "Accept-Encoding" in reply.headers["Vary"]


@pytest.mark.parametrize("cursor", ["x", "-1", "1.5", "1" * 13])
def test_a_bad_parameter_is_named_and_explained(server, cursor):
    status, body = server.get(f"/v1/ladders/people?cursor={cursor}")
    assert status == 400 and re.match(r"`cursor`.*whole number", json.loads(body)["message"])
