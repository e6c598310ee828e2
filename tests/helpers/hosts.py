"""Playing through a host, as a front end does."""

from bridge.host.requests import Response


def submit(host, answer):
    return host.submit(host.keyboard, host.revision, answer)


def settle(host):
    while host.advance():
        pass


def answer(host, player, order, *replies):
    """An order with its replies. A reply to a list is some of the words of its option."""
    response = Response(order)
    for reply in replies:
        asked = host.submit(player, host.revision, response).checked().question
        options = getattr(asked, "options", ())
        found = (str(at) for at, option in enumerate(options) if reply and reply in option)
        response = response.then(next(found, reply))
    return host.submit(player, host.revision, response)


def run(host, label, *replies):
    """A GM's command, with a reply to each of its questions."""
    (command,) = [each for each in host.commands(host.keyboard) if each.label == label]
    receipt = answer(host, host.keyboard, command.order, *replies).checked()
    assert receipt.question is None
    return receipt


def finish(host):
    while (now := host.snapshot(host.keyboard)).waiting != "over":
        host.advance() or submit(host, now.decision.suggested.order).checked()
    return host
