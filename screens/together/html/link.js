// What every page has: one socket to the host, the banner, the turn clock, and patching.
// Televisions run this too, so it uses nothing that Chrome 76 lacks, such as "?." or "??".
const page = document.getElementById("page");
const link = document.getElementById("link");
const { role, version } = document.body.dataset;
const code = location.pathname.split("/").pop().toUpperCase();
const PING_MS = 2000, SILENCE_MS = 6000, RETRY_MS = 1000, CLOSED_FOR_ITS_CODE = 4001;
const CLOCK_TICK_MS = 250, CLOCK_LOW_SECONDS = 10;
// `waitingSince` is when the host was asked something that it has not answered, or 0.
let socket = null, waitingSince = 0, ended = false, wrongCode = false, clock = null;

// Put a refusal in the banner, or clear it. A `stale` page is also dimmed, and takes no taps.
function showWarning(text, stale = false) {
  link.firstChild.textContent = text ? text[0].toUpperCase() + text.slice(1).replace(/\.?$/, ".") : "";
  link.className = text ? (stale ? "lost" : "refused") : "";
  link.lastChild.hidden = !ended;
  page.inert = stale;
  page.classList.toggle("stale", stale);
}

// Make an element's content like `html`. Changing only what differs keeps the focus, a screen
// reader's place, and what the player has typed, ticked or unfolded.
function patch(element, html) {
  const next = element.cloneNode(false);
  next.innerHTML = html;
  morphdom(element, next, {
    childrenOnly: true,
    onBeforeElUpdated(old, fresh) {
      if (old.open) fresh.open = true;
      const isSameField = old.id === fresh.id && old.name === fresh.name && !fresh.disabled;
      if (isSameField && old.matches("[type=checkbox]") && old.value === fresh.value) fresh.checked = old.checked;
      else if (isSameField && old.id && old.matches("input:not([type=hidden]), textarea, select")) return false;
      return !old.isEqualNode(fresh);
    },
  });
  showClock();
}

// Write the time that is left into every element marked `data-clock`, or hide those if no clock runs.
function showClock() {
  const left = clock ? Math.max(0, Math.ceil((clock.endsAt - performance.now()) / 1000)) : 0;
  for (const each of document.querySelectorAll("[data-clock]")) {
    each.hidden = !clock;
    each.textContent = clock ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "";
    each.classList.toggle("low", left <= CLOCK_LOW_SECONDS);
  }
}

// Send a message now or never. Returns whether it went.
function sendToHost(message) {
  const isOpen = socket !== null && socket.readyState === WebSocket.OPEN;
  if (isOpen) socket.send(JSON.stringify(message));
  return isOpen;
}

function disconnect() {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
  }
  clock = null;
  // A finished game cannot go out of date, and its ending is left to be read.
  if (ended || page.querySelector("[data-over]")) return;
  showWarning("No link to the host, so this may be out of date. Trying again", true);
}

// Connect to the host, and stay connected. `receive` is given each message, and `greeting`
// returns what this page adds to its first.
function openLink(receive, greeting = () => ({})) {
  function onMessage(event) {
    const message = JSON.parse(event.data);
    waitingSince = 0;
    if (message.closed) {
      ended = true;
      return showWarning(message.closed, true);
    }
    if (message.html !== undefined) {
      if (page.classList.contains("stale")) showWarning("");
      clock = message.clock ? { endsAt: performance.now() + 1000 * message.clock.left } : null;
    }
    receive(message);
  }

  function connect() {
    if (socket || ended) return;
    const url = new URL(role === "watch" ? location.pathname.replace(/\/?$/, "/ws") : "ws", location.href);
    url.protocol = location.protocol.replace("http", "ws");
    waitingSince = Date.now();
    socket = new WebSocket(url);
    socket.onopen = () => sendToHost({ hello: role, version, code, ...greeting() });
    socket.onmessage = onMessage;
    socket.onclose = event => {
      wrongCode = event.code === CLOSED_FOR_ITS_CODE;
      disconnect();
      setTimeout(connect, RETRY_MS);
    };
  }

  // A phone's socket can die without a word, as it does in a pocket. Only an unanswered ping shows
  // that: mere silence does not, since a hidden tab's timer may run just once a minute.
  function checkConnection() {
    if (socket && waitingSince && Date.now() - waitingSince > SILENCE_MS) disconnect();
    if (sendToHost({ ping: 1 }) && !waitingSince) waitingSince = Date.now();
    connect();
  }

  connect();
  setInterval(checkConnection, PING_MS);
  setInterval(showClock, CLOCK_TICK_MS);
  addEventListener("pageshow", checkConnection);
  addEventListener("online", checkConnection);
  document.addEventListener("visibilitychange", checkConnection);
}

link.lastChild.addEventListener("click", () => {
  if (wrongCode) location.href = `./?code=${code}${role === "display" ? "&display" : ""}`;
  else location.reload();
});
