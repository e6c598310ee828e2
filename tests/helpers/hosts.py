"""Playing through a host, as a front end does."""

from bridge.host.requests import Response


def submit(host, answer):
    return host.submit(host.keyboard, host.revision, answer)


def settle(host):
    while host.advance():
        pass


def run(host, label, *replies):
    """A GM's command. A reply to a list is some of the words of its option."""
    (command,) = [each for each in host.commands(host.keyboard) if each.label == label]
    response = Response(command.order)
    for reply in replies:
        options = getattr(submit(host, response).checked().question, "options", ())
        found = (str(at) for at, option in enumerate(options) if reply and reply in option)
        response = response.then(next(found, reply))
    receipt = submit(host, response).checked()
    assert receipt.question is None
    return receipt


def finish(host):
    while (now := host.snapshot(host.keyboard)).waiting != "over":
        host.advance() or submit(host, now.decision.suggested.order).checked()
    return host
