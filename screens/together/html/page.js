"use strict";
// The server renders every page. This script keeps one socket to it, patches in the HTML that
// arrives, and sends back the taps.
const page = document.getElementById("page");
const link = document.getElementById("link");
const { role, version } = document.body.dataset;
const code = location.pathname.split("/").pop().toUpperCase();
const SEAT_KEY_PREFIX = "eightbells-", PING_MS = 2000, SILENCE_MS = 6000, RETRY_MS = 1000, DOUBLE_TAP_MS = 400;
const CLOSED_FOR_ITS_CODE = 4001, MOST_TOKENS = 200;
// `waitingSince` is when the host was asked something that it has not answered, or 0.
let socket = null, waitingSince = 0, ended = false, wrongCode = false, sent = 0;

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

// Put a refusal in the banner, or clear it. A `stale` page is also dimmed, and takes no taps.
function showWarning(text, stale = false) {
  link.firstChild.textContent = text ? text[0].toUpperCase() + text.slice(1).replace(/\.?$/, ".") : "";
  link.className = text ? (stale ? "lost" : "refused") : "";
  link.lastChild.hidden = !ended;
  page.inert = stale;
}

// Make `old` like `next`. Changing only what differs keeps the focus, typed text, and a screen
// reader's place.
function patchElement(old, next) {
  for (const { name } of [...old.attributes]) {
    if (!next.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, next);
}

function patchChildren(old, next) {
  let at = old.firstChild;
  for (const child of [...next.childNodes]) {
    const kept = child.id && [...old.children].find(each => each.id === child.id);
    while (kept && at && at !== kept) at = removeNode(at);
    if (at && at.nodeName === child.nodeName && at.id === child.id) {
      if (at.nodeType === Node.ELEMENT_NODE) patchElement(at, child);
      else if (at.data !== child.data) at.data = child.data;
      at = at.nextSibling;
    } else {
      old.insertBefore(child, at);
    }
  }
  while (at) at = removeNode(at);
}

function removeNode(node) {
  const following = node.nextSibling;
  node.remove();
  return following;
}

function showPage(html) {
  const next = document.createElement("template");
  next.innerHTML = html;
  const before = page.querySelector("[data-show]")?.id, wasOurTurn = page.querySelector(".yours");
  const phase = page.querySelector("[data-phase]")?.dataset.phase;
  patchChildren(page, next.content);
  restoreDrafts();
  noteNewButtons();
  const wanted = page.querySelector("[data-show]");
  if (phase !== page.querySelector("[data-phase]")?.dataset.phase) scrollTo(0, 0);
  if (wanted && wanted.id !== before) wanted.scrollIntoView({ block: "nearest" });
  if (!wasOurTurn && page.querySelector(".yours") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
}

function receive(message) {
  waitingSince = 0;
  if (message.html !== undefined) {
    if (page.inert) showWarning("");
    dropSpokenDraft(message.spoken);
    showPage(message.html);
  } else if (message.closed) {
    ended = true;
    showWarning(message.closed, true);
  } else if (message.id) {
    page.querySelector("[aria-busy]")?.removeAttribute("aria-busy");
    showWarning(message.refusal ?? "");
    if (message.result?.token) store(SEAT_KEY_PREFIX + code, message.result.token);
  }
}

function disconnect() {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
  }
  // A finished game cannot go out of date, and its ending is left to be read.
  if (ended || page.querySelector("[data-over]")) return;
  showWarning("No link to the host, so this may be out of date. Trying again", true);
}

function connect() {
  if (socket || ended) return;
  const url = new URL(role === "watch" ? location.pathname.replace(/\/?$/, "/ws") : "ws", location.href);
  url.protocol = location.protocol.replace("http", "ws");
  waitingSince = Date.now();
  const opened = socket = new WebSocket(url);
  opened.onopen = () => {
    const speech = page.querySelector("[data-speech]")?.dataset.speech;
    opened.send(JSON.stringify({ hello: role, version, code, token: seatTokens(), hidden: document.hidden, speech }));
  };
  opened.onmessage = event => receive(JSON.parse(event.data));
  opened.onclose = event => {
    wrongCode = event.code === CLOSED_FOR_ITS_CODE;
    disconnect();
    setTimeout(connect, RETRY_MS);
  };
}

// Ping the host, and reconnect if need be.
// A phone's socket can die without a word, as it does in a pocket. Only an unanswered ping shows
// that: mere silence does not, since a hidden tab's timer may run just once a minute.
function checkConnection() {
  if (socket && waitingSince && Date.now() - waitingSince > SILENCE_MS) disconnect();
  if (socket?.readyState === WebSocket.OPEN) {
    socket.send('{"ping":1}');
    waitingSince ||= Date.now();
  }
  connect();
}

// A player who looks at the page again takes back a seat that was lent.
function onVisibilityChange() {
  checkConnection();
  if (role === "phone" && !document.hidden && socket?.readyState === WebSocket.OPEN) socket.send('{"do":"back"}');
}

// Send a tap. Nothing is queued for later, and nothing is drawn until the host has answered.
function send(button, message) {
  if (socket?.readyState !== WebSocket.OPEN || page.inert) return;
  button.setAttribute("aria-busy", "true");
  socket.send(JSON.stringify({ id: String(++sent), ...message }));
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

link.lastChild.addEventListener("click", () => {
  if (wrongCode) location.href = `./?code=${code}${role === "display" ? "&display" : ""}`;
  else location.reload();
});

const query = new URLSearchParams(location.search);
if (role === "code") {
  document.getElementById("typed").value = query.get("code") ?? "";
} else {
  connect();
  setInterval(checkConnection, PING_MS);
  addEventListener("pageshow", checkConnection);
  addEventListener("online", checkConnection);
  document.addEventListener("visibilitychange", onVisibilityChange);
}
