"""Codes, lost tokens, lent seats and rematches, on servers that these tests start on loopback."""

import io
from contextlib import closing
from subprocess import TimeoutExpired

import pytest

from bridge.core.errors import GameError
from bridge.host.host import Host
from bridge.host.together.room import Room
from bridge.screens.cli import main as cli
from bridge.screens.cli import together
from bridge.screens.together.remote import Remote
from bridge.storage.saves import reading, writing
from tests.helpers.driver import running
from tests.helpers.games import duel, game_of, go, play
from tests.helpers.phones import hosting
from tests.helpers.rooms import devices, serving, set_code, until


async def test_a_new_code_closes_displays_and_unseated_phones_and_is_sent_to_none():
    with serving(duel()) as server:
        async with devices(server) as connect:
            ana = await connect.phone("Ana", "resolute/helm")
            others = [await connect("display"), await connect("phone")]
            server.room.change_code()
            for device in others:
                assert "new code" in await until(lambda device=device: device.closed)
            assert "refusal" not in await ana.ask(do="seats")
            heard = "".join(text for device in (ana, *others) for text in device.heard)
            assert server.room.code not in heard


async def test_a_phone_cannot_sit_in_the_moment_before_it_is_closed():
    with serving(duel()) as server:
        async with devices(server) as connect:
            phone = await connect("phone")
            # Without telling the devices.
            set_code(server.room, "OTHER2")
            await phone.socket.send_json({"do": "sit", "chair": "resolute/helm"})
            await until(lambda: phone.closed)
            assert server.room.guests == ()


def test_a_terminal_that_is_given_the_new_code_keeps_its_seat():
    with serving(duel()) as server:
        for _ in range(2):
            Remote(server.url, "Ana", ["helm"]).close()
            server.room.change_code()
        assert [guest.name for guest in server.room.guests] == ["Ana"]


async def claiming(connect):
    phone = await connect("phone")
    assert "refusal" not in await phone.ask(do="claim", value="1")
    assert "Waiting for the host" in phone.html
    return phone


async def test_the_host_answers_that_is_me_with_one_key_and_not_while_typing(monkeypatch):
    monkeypatch.setattr("bridge.screens.together.server.USUAL_PORT", 0)
    async with running(go(game_of(), "blue", "action")) as host:
        host.app.share()
        await host.settle()
        async with devices(host.app.server) as connect:
            old = await connect.phone("Ana", "blue/helm")
            host.app.server.room.hand_over("blue", ["captain"], to_officers=False)
            await host.choose("Begin")
            stranger = await claiming(connect)
            await until(lambda: "says that it is Ana's" in host.text)
            assert (
                "another device"
                in (await (await connect("phone")).ask(do="claim", value="1"))["refusal"]
            )
            await host.press("z")
            await until(lambda: "has not given you" in stranger.html)
            assert "refusal" in await stranger.ask(do="hint")

            await host.press("s")
            new = await claiming(connect)
            await host.type("m")
            assert (host.page.line.value, "Waiting for the host" in new.html) == ("m", True)
            await host.press("escape")
            assert "says that it is Ana's" in host.text
            await host.press("m")
            await until(lambda: "<h1><span>Ana" in new.html and old.closed)
            assert "says that it is" not in host.text
            assert "<h1><span>Ana" not in (await connect("phone", token=old.token)).html
            assert "<h1><span>Ana" in (await connect("phone", token=new.token)).html


async def test_a_claim_ends_with_its_socket():
    with serving(duel()) as server:
        server.room.admit("Ana", "", ["helm"])
        async with devices(server) as connect:
            await (await claiming(connect)).socket.close()
            await until(lambda: not server.room.claims)


def test_a_terminal_without_its_token_asks_the_host():
    with serving(duel()) as server:
        room = server.room
        room.admit("Ana", "", ["helm"])

        def join(agreed):
            def answer(words):
                room.settle_claim(room.claims[0], agreed=agreed)

            return Remote(server.url, "ana", ["helm"], on_asking=answer)

        with pytest.raises(GameError, match="has not given you Ana's seat"):
            join(False)
        with closing(join(True)) as remote:
            assert remote.keyboard == room.guests[0].player
            with pytest.raises(GameError, match="no order is wanted"):
                remote.hint(remote.keyboard)


def rematch_after(save):
    """Ana fought the first fight, and Sam joined the rematch."""
    writing.save_as(game := play(duel()), save)
    room = Room(game)
    room.admit("Ana", "", ["captain"])
    room.begin()
    room.switch_to(Host(room.review(room.keyboard).try_again(afresh=True)))
    room.admit("Sam", "", ["helm"])
    room.close()
    return room


def test_hosting_the_first_save_again_carries_on_the_rematch_with_its_seats(tmp_path):
    room = rematch_after(tmp_path / "g.bells")
    with hosting(tmp_path / "g.bells", "--port", 0) as host:
        assert host.url.endswith(room.code)
        host.stdin.write("remove Sam\n")
        host.stdin.flush()
        for _ in range(600):
            if len(reading.read(room.path).roster["guests"]) == 1:
                break
            with pytest.raises(TimeoutExpired):
                host.wait(0.05)
    assert [guest["name"] for guest in reading.read(room.path).roster["guests"]] == ["Ana"]


@pytest.mark.parametrize(("typed", "over"), [("\n", False), ("n\n", True)])
def test_at_a_terminal_the_rematch_is_offered(tmp_path, monkeypatch, typed, over):
    rematch_after(save := tmp_path / "g.bells")
    monkeypatch.setattr("sys.stdin", keys := io.StringIO(typed))
    keys.isatty = lambda: True
    host = together._game(cli.build_parser().parse_args(["host", str(save)]))
    host.close()
    assert host.game.over == over


def test_a_rematch_that_was_deleted_leaves_the_first_save(tmp_path):
    rematch_after(save := tmp_path / "g.bells").path.unlink()
    assert together._save_to_host(save) == save
