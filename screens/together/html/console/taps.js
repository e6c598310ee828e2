// The console's link to the host: it sends taps, and shows the pages that come back.
let sent = 0;
// The last tap, until the host has answered it: its button and name, and the socket that it went by.
let unanswered = null;

function showPage(html) {
  const shown = new Set(marked().map(each => each.value)), wasOurTurn = page.querySelector(".yours");
  const tapped = unanswered?.socket === socket ? unanswered.button : null;
  patch(page, html);
  tapped?.setAttribute("aria-busy", "true");
  page.classList.toggle("hinting", Boolean(tapped) && unanswered.name === "hint");
  restoreDrafts();
  noteNewButtons(tapped);
  showChimeSetting();
  showPad();
  showMatchingEntries();
  marked().filter(each => tapped || !shown.has(each.value)).forEach(reveal);
  followBeats();
  if (!wasOurTurn && page.querySelector(".yours")) chime();
}

function forgetTap() {
  unanswered?.button.removeAttribute("aria-busy");
  unanswered = null;
  page.classList.remove("hinting");
}

function receive(message) {
  if (message.html !== undefined) {
    dropSpokenDraft(message.spoken);
    showPage(message.html);
  } else if (message.id) {
    if (message.id === String(sent)) forgetTap();
    showWarning(message.refusal ?? "");
    if (message.result?.token) store(SEAT_KEY_PREFIX + code, message.result.token);
  }
}

// Send a tap. Nothing is queued for later, and nothing is drawn until the host has answered.
function send(button, message) {
  // A hint is about to change what the large button gives.
  if (button.id === "give" && unanswered?.socket === socket && unanswered.name === "hint") return;
  if (page.inert || !sendToHost({ id: String(++sent), ...message })) return;
  forgetTap();
  unanswered = { button, name: button.name, socket };
  button.setAttribute("aria-busy", "true");
  page.classList.toggle("hinting", button.name === "hint");
}

page.addEventListener("click", event => {
  const button = event.target.closest("button[type=button][name]");
  if (button) send(button, { do: button.name, value: button.value });
});

page.addEventListener("submit", event => {
  event.preventDefault();
  if (role === "code") {
    location.href = encodeURIComponent(event.target.typed.value.replace(/[^0-9a-z]/gi, "").toUpperCase()) + (query.has("display") ? "?display" : "");
    return;
  }
  const fields = new FormData(event.target), message = {};
  for (const name of fields.keys()) message[name] = fields.getAll(name);
  send(event.submitter ?? event.target, message);
});

const query = new URLSearchParams(location.search);
if (role === "code") {
  document.getElementById("typed").value = query.get("code") ?? "";
} else {
  const speech = () => page.querySelector("[data-speech]")?.dataset.speech;
  openLink(receive, () => ({ token: seatTokens(), hidden: document.hidden, speech: speech() }));
  // A player who looks at the page again takes back a seat that was lent.
  document.addEventListener("visibilitychange", () => document.hidden || sendToHost({ do: "back" }));
}
