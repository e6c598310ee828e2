"""Every key of the game, under the id by which the settings file can remap it."""

from dataclasses import replace

from textual.binding import Binding, BindingType

from bridge.core.terms import STATIONS

# The bindings of each screen. Two of one screen cannot be given the same key.
SCREENS: list[list[Binding]] = []


def _key(id: str, keys: str, action: str, label: str = "") -> Binding:
    """A binding with an id. One without a label is not listed in the key bar."""
    return Binding(keys, action, label, id=id)


def _as(binding: Binding, label: str, action: str = "") -> Binding:
    """The same key and id with another label, and perhaps another action."""
    return replace(binding, description=label, action=action or binding.action)


def _screen(*bindings: Binding) -> list[BindingType]:
    """Register one screen's bindings, and return them. Of two on one key, the first live one
    acts.
    """
    SCREENS.append([*dict.fromkeys(bindings), EXIT])
    return [*SCREENS[-1][:-1]]


EXIT = Binding("ctrl+q,ctrl+c", "quit", priority=True, id="app.quit")
QUIT = _key("page.quit", "q", "app.quit", "Quit")
BACK = _key("page.back", "escape", "close", "Back")
RULES = _key("page.rules", "question_mark,f1", "help", "Rules")
LOG = _key("page.log", "l", "log", "Log")
INSPECT = _key("page.inspect", "i", "inspect", "Details")
OPEN_REPLAY = _key("page.replay", "r", "replay", "Replay")
OPEN_DEBRIEF = _key("page.debrief", "d", "debrief", "Debrief")
CHOOSE = _key("list.choose", "enter", "choose", "Choose")
UP = _key("list.up", "up,shift+tab", "move(-1)")
DOWN = _key("list.down", "down,tab", "move(1)", "Next")
PAGES = [_key("list.page_up", "pageup", "leap(-1)"), _key("list.page_down", "pagedown", "leap(1)")]
ENDS = [_key("list.first", "home", "leap(-9999)"), _key("list.last", "end", "leap(9999)")]
_MOVES = [UP, _as(DOWN, ""), *PAGES, *ENDS]
_CANCEL = _as(BACK, "Cancel")

TITLE = _screen(UP, DOWN, CHOOSE, RULES, QUIT, *ENDS)
PICK = _screen(CHOOSE, _CANCEL, *_MOVES)
SAVES = _screen(
    _as(CHOOSE, "Open"),
    _key("saves.rename", "f2,ctrl+r", "rename", "Rename"),
    replace(_key("saves.delete", "delete", "delete", "Delete"), priority=True),
    *(_CANCEL, *_MOVES),
)
CONFIRM = _screen(
    *(CHOOSE, _CANCEL, *_MOVES),
    _key("confirm.no", "n", "choose(0)"),
    _key("confirm.yes", "y", "choose(1)"),
)
PROGRESS = _screen(_CANCEL)
ASK = _screen(_as(CHOOSE, "OK"), _CANCEL)
_READING = [
    *(_as(CHOOSE, "Close", "close"), _as(BACK, ""), _as(QUIT, "", "close"), *_MOVES),
    _key("reader.more", "space", "leap(1)"),
]
READER = _screen(*_READING)
WHOLE_LOG = _screen(*_READING, _key("log.dice", "d", "dice", "Dice"))
HELP = _screen(
    _key("rules.previous", "left", "turn(-1)", "Previous"),
    _key("rules.next", "right,tab", "turn(1)", "Next"),
    _key("rules.contents", "c", "contents", "Contents"),
    _key("rules.glossary", "g", "glossary", "Glossary"),
    *(*_READING, _as(RULES, "", "close")),
)
SPEECH = _screen(
    _as(CHOOSE, "Speak"),
    _key("speech.next_speaker", "tab", "speaker(1)", "Speaker"),
    _key("speech.previous_speaker", "shift+tab", "speaker(-1)"),
    _key("speech.higher", "up", "rescore(1)", "Score"),
    _key("speech.lower", "down", "rescore(-1)"),
    _CANCEL,
)
_FORM_KEYS = [
    *(UP, DOWN, *PAGES, *ENDS),
    _key("form.less", "left", "step(-1)"),
    _key("form.more", "right", "step(1)", "Change"),
    CHOOSE,
]
FORM = _screen(*_FORM_KEYS, BACK)
EDITOR = _screen(*_FORM_KEYS, _key("form.save", "ctrl+s", "save", "Save"), BACK)
LEFT_OUT = _key("shipyard.left_out", "p", "left_out")
SHIPYARD = _screen(
    _key("shipyard.edit", "enter,e", "edit", "Edit"),
    _key("shipyard.copy", "c", "copy", "Copy"),
    _key("shipyard.fight", "f", "fight", "Fight with it"),
    _key("shipyard.switch", "tab,left,right,shift+tab", "turn", "Crews"),
    *(LEFT_OUT, *_MOVES, BACK, _as(QUIT, "", "close")),
)

# A game's page has these groups, of which a few are live at a time.
MENU = _key("game.menu", "escape", "menu", "Menu")
UNDO = _key("game.undo", "u", "undo", "Undo")
GAME = [INSPECT, UNDO, LOG, _key("game.redo", "U,ctrl+y", "redo"), RULES, MENU]
PLAYBACK = [
    _key("playback.skip", "enter", "skip", "Skip to your next order"),
    _key("playback.step", "space", "step", "Next step"),
    *(RULES, MENU),
]
COMMIT = _key("game.commit", "enter", "commit", "Do it")
GO_ON = _as(COMMIT, "Go on", "go_on")
_DICE = [
    _as(COMMIT, "OK", "agree"),
    _key("dice.holds", "y", "say('1s')", "Stays up"),
    _key("dice.falls", "n", "say('0s')", "Falls"),
    _key("dice.all_hold", "Y", "all_hold", "The rest stay up"),
    _key("dice.roll", "r", "roll", "Roll it for me"),
    _key("dice.roll_rest", "R", "roll(True)", "Roll the rest"),
    _key("dice.counts", "c", "counts", "Counts"),
    *(_as(UP, "", "move(-1)"), _as(DOWN, "", "move(1)")),
]
DICE_LINE = _screen(*_DICE)
# The same, as their page lists them.
DICE = [replace(b, action=f"focused.{b.action}") for b in _DICE]
_NEXT_ROW = _key("battle.down", "down", "row(1)")
_MORE = _key("battle.right", "right", "adjust(1)")
HELM = [
    _key("helm.steer", "e", "steer"),
    _as(_NEXT_ROW, "Other ship"),
    _key("helm.turn", "t", "turn"),
    _key("helm.clear", "backspace", "clear"),
    _key("helm.warp", "w", "spool", "Warp"),
    _MORE,
]
ORDERS = [
    *(_NEXT_ROW, _MORE),
    _key("battle.more_dice", "plus,equals_sign", "hand_out(1)"),
    _key("battle.fewer_dice", "minus", "hand_out(-1)"),
    _key("battle.courage", "c", "courage"),
    _key("battle.hinder", "x", "hinder"),
    _key("battle.target", "t", "target(1)"),
]
END = _key("battle.end", "e", "end", "End")
STATION = [
    _key("battle.left", "left", "adjust(-1)"),
    _key("battle.up", "up", "row(-1)"),
    _key("battle.repeat", "full_stop", "repeat"),
    _key("battle.speech", "s", "speech"),
    _key("battle.next_station", "tab", "next_station(1)"),
    _key("battle.previous_station", "shift+tab", "next_station(-1)"),
    *(_key(f"station.{s}", str(n), f"station({s!r})") for n, s in enumerate(STATIONS, 1)),
    _key("battle.recharge", "r", "recharge"),
    _key("battle.hint", "h", "hint", "Hint"),
    _key("battle.other", "o", "other"),
    _key("battle.recap", "b", "recap"),
]
BETWEEN_BATTLES = [GO_ON, _key("battle.result", "r", "result", "Result")]
BATTLE_OVER = [_as(COMMIT, "Result", "result")]
OFFERS = [COMMIT, DOWN, UP, _key("scene.hint", "h", "hint", "Hint")]
OTHER_GROUP = _key("scene.back", "left,backspace", "other_group", "Back")
EPISODE_OVER = [_as(COMMIT, "Title screen", "leave"), OPEN_REPLAY]
TOUR_OVER = [
    *EPISODE_OVER,
    _key("tour.export", "e", "keep('export')", "Export the log"),
    _key("tour.party", "s", "keep('party')", "Save the ship"),
]
PALETTE = _key("desk.palette", "colon,ctrl+p,g", "palette", "Commands")
PAUSE = _key("desk.pause", "p", "pause")
STEP_AI = _key("desk.step", "space", "step_ai", "Next AI order")
TAKE_PHASE = _key("desk.take_phase", "f", "take_phase", "Follow")
SHORTCUTS = {
    "add": _key("desk.add_ship", "a", "command('add')"),
    "note": _key("desk.note", "n", "command('note')"),
    "roll": _key("desk.roll", "d", "command('roll')"),
    "voice": _key("desk.voice", "v", "command('voice')"),
}
CALLED_ROLL = _as(COMMIT, "Roll", "called_roll")
DECIDE = _as(COMMIT, "Is it over?", "decide")
PLACING_SHIPS = [
    _as(COMMIT, "Begin", "command('begin')"),
    _as(SHORTCUTS["add"], "Add a ship"),
]
_BATTLE = [*PLAYBACK, COMMIT, *HELM, *ORDERS, END, *STATION, *BETWEEN_BATTLES, *BATTLE_OVER, *GAME]
_SCENE = [*PLAYBACK, *OFFERS, OTHER_GROUP, GO_ON, *TOUR_OVER, *GAME]
_GM_KEYS = [PALETTE, PAUSE, *SHORTCUTS.values()]
BATTLE = _screen(*_BATTLE, *PLACING_SHIPS, DECIDE, CALLED_ROLL, STEP_AI, TAKE_PHASE, *_GM_KEYS)
SCENE = _screen(*_SCENE, CALLED_ROLL, STEP_AI, *_GM_KEYS)
SCREENS.append([*DICE, *GAME, *_GM_KEYS])

_LEAVING = [OPEN_REPLAY, LOG, _as(BACK, "Map"), _key("result.title", "t", "leave", "Title"), QUIT]
AS_A_GUEST = _LEAVING[1:]
_AGAIN = _key("result.again", "a", "again", "Fight again")
AFTER_THE_GAME = [
    *(_as(COMMIT, "Debrief", "debrief"), _as(OPEN_DEBRIEF, "")),
    _AGAIN,
    *_LEAVING,
]
AFTER_A_TUTORIAL = [_as(COMMIT, "Next", "next_step"), OPEN_DEBRIEF, _AGAIN, *_LEAVING]
AFTER_A_SCENE = [GO_ON, OPEN_DEBRIEF, *_LEAVING]
RESULT = _screen(GO_ON, AFTER_A_TUTORIAL[0], *AFTER_THE_GAME)
ANSWER = _screen(
    _as(GO_ON, "Next"),
    _as(_AGAIN, "Try again"),
    _key("puzzle.list", "p", "puzzles", "Puzzles"),
    *_LEAVING[1:],
)
DEBRIEF = _screen(
    *(_as(CHOOSE, "Try again from here", "retry"), DOWN, UP, OPEN_REPLAY),
    _key("debrief.other_side", "s", "other_side", "Other side"),
    BACK,
)
REPLAY = _screen(
    _key("replay.next", "right,space,enter", "step(1)", "Next"),
    _key("replay.back", "left", "step(-1)", "Back"),
    _key("replay.next_turn", "down,pagedown", "turn(1)", "Next turn"),
    _key("replay.previous_turn", "up,pageup", "turn(-1)"),
    *(_as(ENDS[0], "", "step(-1000000)"), _as(ENDS[1], "", "step(1000000)"), OPEN_DEBRIEF),
    _key("replay.retry", "t", "retry", "Try again from here"),
    *(_as(LOG, ""), _as(INSPECT, ""), _as(BACK, "Close")),
)
LOBBY = _screen(
    *(CHOOSE, UP, DOWN, *ENDS),
    _key("lobby.network", "n", "network", "Open to the network"),
    _key("lobby.address", "a", "address", "Other address"),
    BACK,
)
# They work on any page of a hosted game, while a device is asking for a player's seat.
SEAT_CLAIM = _screen(
    replace(_key("host.give_seat", "m", "answer_claim(True)"), priority=True),
    replace(_key("host.refuse_seat", "z", "answer_claim(False)"), priority=True),
)
DISPLAY = _screen(LOG, INSPECT, RULES, QUIT)
OTHER_TAB = _screen(_as(CHOOSE, "Try again", "app.enter_game"))
