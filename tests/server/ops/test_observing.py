"""What the operator is told: /metrics and the log."""

import asyncio
import json
import logging

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tabletale.server.app import serving
from tabletale.server.ops.logs import REPEATS, JsonLines, Repeats, TextLines


async def scrape(server, **headers):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    sent = {"Host": f"localhost:{server.port}"} | headers
    lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in sent.items())
    writer.write(f"GET /metrics HTTP/1.1\r\n{lines}\r\n".encode())
    head, _, body = (await reader.read()).decode().partition("\r\n\r\n")
    writer.close()
    return int(head.split()[1]), body


async def test_metrics_count_what_happened_and_name_nothing(table):
    ana = await table.player("Anastasia")
    await ana.do("roll d6", id="once")
    await ana.do("roll d6", id="once")
    await ana.do("spawn goblin")
    await ana.ask("history")
    await (await table.enter("wrong")).closed()
    _, body = await scrape(table.server)
    samples = {
        (sample.name.removeprefix("tabletale_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(body)
        for sample in family.samples
    }
    assert (
        samples.items()
        >= {
            ("sessions",): 1,
            ("entries_total",): 2,
            ("commit_seconds_count",): 2,
            ("retries_total",): 1,
            ("queries_total",): 1,
            ("refusals_total", "forbidden"): 1,
            ("refusals_total", "bad_token"): 1,
        }.items()
    )
    assert samples["connections",] >= 2
    for private in table.id, "Anastasia", ana.first["token"], table.made["gm_token"], "127.0.0.1":
        assert private not in body


@pytest.mark.parametrize(
    ("options", "headers", "status"),
    [
        ({}, {}, 200),
        ({}, {"X_Forwarded_For": "192.0.2.1"}, 403),
        ({}, {"Host": "table.test"}, 403),
        ({"public_url": "https://table.test"}, {}, 403),
        ({"metrics_token": "sesame"}, {}, 403),
        ({"metrics_token": "sesame"}, {"Authorization": "Bearer sésame"}, 403),
        ({"metrics_token": "sesame"}, {"Authorization": "Bearer sesame", "Via": "proxy"}, 200),
    ],
)
async def test_metrics_are_for_this_machine_or_the_token(tmp_path, options, headers, status):
    async with serving(tmp_path / "game.db", **options) as server:
        got, body = await scrape(server, **headers)
    assert (got, "tabletale_sessions" in body) == (status, status == 200)


async def test_metrics_are_not_for_another_machine(table, monkeypatch):
    monkeypatch.setattr("tabletale.server.net.peers.address_of", lambda ip: "192.0.2.1")
    assert (await scrape(table.server))[0] == 403


async def test_the_log_follows_a_session_and_holds_no_token_or_chat(table, caplog):
    caplog.set_level(logging.INFO)
    ana = await table.player("Ana")
    await ana.do("whisper GM a-private-word")
    await table.stop()
    lines = [JsonLines().format(record) for record in caplog.records]
    told = {line["message"]: line for line in map(json.loads, lines)}
    assert told["Session loaded"]["session"] == table.id
    assert told["Connection closed"]["seat"] == ana.first["seat"]
    for private in ana.first["token"], table.made["invite_token"], "a-private-word":
        assert private not in "".join(lines)


def record(**fields):
    return logging.makeLogRecord({"levelno": logging.ERROR, "levelname": "ERROR", **fields})


def test_what_a_client_typed_cannot_forge_a_line_or_drive_a_terminal():
    typed = "a\nERROR forged \x1b[2J"
    fault = record(msg=typed, session=typed, exc_info=(ValueError, ValueError(typed), None))
    first, *rest = TextLines().format(fault).split("\n")
    assert all(line.isprintable() for line in (first, *rest))
    assert all(line.startswith("  ") for line in rest)
    assert json.loads(JsonLines().format(fault))["session"] == typed


def test_a_flood_of_one_warning_is_thinned_and_counted():
    repeats = Repeats()
    assert sum(repeats.filter(record(created=1, lineno=1)) for _ in range(500)) == REPEATS
    assert repeats.filter(record(created=1, lineno=2))
    later = record(created=61, lineno=1)
    assert repeats.filter(later)
    assert later.skipped == 500 - REPEATS
