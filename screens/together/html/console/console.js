// The console: it sends taps, and keeps seats' tokens and half-typed replies.
const SEAT_KEY_PREFIX = "eightbells-", DOUBLE_TAP_MS = 400, MOST_TOKENS = 200;
let sent = 0;

// Seats' tokens and half-typed replies. Where storage is blocked or full, they last until a reload.
let stored = {};
try { stored = { ...localStorage }; } catch { /* As above. */ }

function store(key, value) {
  if (value) stored[key] = value;
  else delete stored[key];
  try {
    if (value) localStorage.setItem(key, value);
    else localStorage.removeItem(key);
  } catch { /* As above. */ }
}

// Every seat token in storage. Those of earlier codes count, since the host may have made a new one.
function seatTokens() {
  const keys = new Set([SEAT_KEY_PREFIX + code, ...Object.keys(stored).filter(key => key.startsWith(SEAT_KEY_PREFIX))]);
  return [...keys].map(key => stored[key]).filter(Boolean).slice(0, MOST_TOKENS);
}

// Put half-typed replies back in their fields. A Speech is kept until it is made, and any other
// reply for as long as it is asked for.
function restoreDrafts() {
  const fields = [...page.querySelectorAll("[data-draft]")];
  for (const field of fields) {
    const draft = stored[field.dataset.draft];
    if (draft && field.value !== draft) field.value = draft;
  }
  for (const key of Object.keys(stored)) {
    if (key.startsWith("reply-") && !fields.some(field => field.dataset.draft === key)) store(key, "");
  }
  const note = page.querySelector("[data-kept]"), speech = note && stored[note.dataset.kept];
  if (speech) {
    note.hidden = false;
    note.lastElementChild.textContent = speech;
  }
}

// Forget a Speech's draft once it has been made. `spoken` is the draft's key and a unique mark.
function dropSpokenDraft(spoken) {
  if (spoken && spoken !== stored.spoken) {
    store(spoken.split(" ")[0], "");
    store("spoken", spoken);
  }
}

// When each button began to mean what it now does. Patching reuses buttons for other things.
const appeared = new WeakMap();

function noteNewButtons() {
  for (const button of page.querySelectorAll("button")) {
    const meaning = `${button.name}=${button.value} ${button.form?.id}`;
    if (appeared.get(button)?.meaning !== meaning) appeared.set(button, { meaning, at: performance.now() });
  }
}

// The last tap, if it may have changed what is under the finger.
let lastTap = null;

// Whether a tap is on a button too new to have been read, or is the second half of a double tap.
function isAccidentalTap(tap) {
  const control = tap.target.closest("button, summary, label, a, input, textarea, select");
  // A click with no `detail` comes from a keyboard.
  if (!control || !tap.detail) return false;
  if (tap.timeStamp - appeared.get(control)?.at < DOUBLE_TAP_MS) return true;
  const soon = lastTap && tap.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
  const again = soon && Math.hypot(tap.clientX - lastTap.clientX, tap.clientY - lastTap.clientY) < 24;
  // Two taps on one of the helm's arrows move two bands.
  if (again && !(control === lastTap.target && /^(left|right)=/.test(control.value))) return true;
  lastTap = control.matches("button, summary") ? tap : null;
  return false;
}

function showPage(html) {
  const before = page.querySelector("[data-show]")?.id, wasOurTurn = page.querySelector(".yours");
  const phase = page.querySelector("[data-phase]")?.dataset.phase;
  patch(page, html);
  restoreDrafts();
  noteNewButtons();
  const wanted = page.querySelector("[data-show]");
  if (phase !== page.querySelector("[data-phase]")?.dataset.phase) scrollTo(0, 0);
  if (wanted && wanted.id !== before) wanted.scrollIntoView({ block: "nearest" });
  if (!wasOurTurn && page.querySelector(".yours") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
}

function receive(message) {
  if (message.html !== undefined) {
    dropSpokenDraft(message.spoken);
    showPage(message.html);
  } else if (message.id) {
    page.querySelector("[aria-busy]")?.removeAttribute("aria-busy");
    showWarning(message.refusal ?? "");
    if (message.result?.token) store(SEAT_KEY_PREFIX + code, message.result.token);
  }
}

// Send a tap. Nothing is queued for later, and nothing is drawn until the host has answered.
function send(button, message) {
  if (!page.inert && sendToHost({ id: String(++sent), ...message })) button.setAttribute("aria-busy", "true");
}

page.addEventListener("input", event => {
  if (event.target.dataset.draft) store(event.target.dataset.draft, event.target.value);
});

page.addEventListener("click", event => {
  if (isAccidentalTap(event)) return event.preventDefault();
  const button = event.target.closest("button[type=button]");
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

matchMedia("(orientation: portrait)").addEventListener("change", () => {
  page.querySelector("[data-show]")?.scrollIntoView({ block: "nearest" });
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
