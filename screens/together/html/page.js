"use strict";
// The server draws every picture. This keeps one socket to it, and sends it the taps.
const page = document.getElementById("page");
const link = document.getElementById("link");
const role = document.body.dataset.role;
const code = location.pathname.split("/").pop().toUpperCase();
const SEAT = `eightbells-${code}`, PING = 2000, SILENCE = 6000, RETRY = 1000;
let socket = null, heard = 0, ended = false, sent = 0, token = "";
try { token = localStorage.getItem(SEAT) ?? ""; } catch { /* Without storage, a reload needs the host. */ }

function warn(text, stale = false) {
  link.firstChild.textContent = text ? text[0].toUpperCase() + text.slice(1).replace(/\.?$/, ".") : "";
  link.className = text ? (stale ? "lost" : "refused") : "";
  link.lastChild.hidden = !ended;
  page.inert = stale;
}

// Changing only what differs keeps the focus, typed text, and a screen reader's place.
function morph(old, next) {
  for (const { name } of [...old.attributes]) {
    if (!next.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, next);
}

function morphChildren(old, next) {
  let at = old.firstChild;
  for (const child of [...next.childNodes]) {
    const kept = child.id && [...old.children].find(each => each.id === child.id);
    while (kept && at && at !== kept) at = drop(at);
    if (at && at.nodeName === child.nodeName && at.id === child.id) {
      if (at.nodeType === Node.ELEMENT_NODE) morph(at, child);
      else if (at.data !== child.data) at.data = child.data;
      at = at.nextSibling;
    } else {
      old.insertBefore(child, at);
    }
  }
  while (at) at = drop(at);
}

function drop(node) {
  const following = node.nextSibling;
  node.remove();
  return following;
}

function show(html) {
  const next = document.createElement("template");
  next.innerHTML = html;
  const before = page.querySelector("[data-show]")?.id, called = page.querySelector(".yours");
  const phase = page.querySelector("[data-phase]")?.dataset.phase;
  morphChildren(page, next.content);
  const wanted = page.querySelector("[data-show]");
  if (phase !== page.querySelector("[data-phase]")?.dataset.phase) scrollTo(0, 0);
  if (wanted && wanted.id !== before) wanted.scrollIntoView({ block: "nearest" });
  if (!called && page.querySelector(".yours") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
}

function receive(message) {
  heard = Date.now();
  if (message.html !== undefined) {
    if (page.inert) warn("");
    show(message.html);
  } else if (message.closed) {
    ended = true;
    warn(message.closed, true);
  } else if (message.id) {
    page.querySelector("[aria-busy]")?.removeAttribute("aria-busy");
    warn(message.refusal ?? "");
    if (message.result?.token) {
      token = message.result.token;
      try { localStorage.setItem(SEAT, token); } catch { /* As above. */ }
    }
  }
}

function hangUp() {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
  }
  // A finished game cannot go out of date, and its ending is left to be read.
  if (ended || page.querySelector("[data-over]")) return;
  warn("No link to the host, so this may be out of date. Trying again", true);
}

function connect() {
  if (socket || ended) return;
  const url = new URL(role === "watch" ? location.pathname.replace(/\/?$/, "/ws") : "ws", location.href);
  url.protocol = location.protocol.replace("http", "ws");
  heard = Date.now();
  const opened = socket = new WebSocket(url);
  opened.onopen = () => opened.send(JSON.stringify({ hello: role, code, token }));
  opened.onmessage = event => receive(JSON.parse(event.data));
  opened.onclose = () => {
    hangUp();
    setTimeout(connect, RETRY);
  };
}

// A phone's socket can die without a word, as it does in a pocket.
function check() {
  if (socket && Date.now() - heard > SILENCE) hangUp();
  if (socket?.readyState === WebSocket.OPEN) socket.send('{"ping":1}');
  connect();
}

// Nothing is kept to be sent later, and nothing is drawn until the host has answered.
function send(button, message) {
  if (socket?.readyState !== WebSocket.OPEN || page.inert) return;
  button.setAttribute("aria-busy", "true");
  socket.send(JSON.stringify({ id: String(++sent), ...message }));
}

page.addEventListener("click", event => {
  const button = event.target.closest("button[type=button]");
  if (button) send(button, { do: button.name, value: button.value });
});

page.addEventListener("submit", event => {
  event.preventDefault();
  if (role === "code") {
    location.href = encodeURIComponent(event.target.typed.value.replace(/[^0-9a-z]/gi, "").toUpperCase());
    return;
  }
  const fields = new FormData(event.target), message = {};
  for (const name of fields.keys()) message[name] = fields.getAll(name);
  send(event.submitter ?? event.target, message);
});

matchMedia("(orientation: portrait)").addEventListener("change", () => {
  page.querySelector("[data-show]")?.scrollIntoView({ block: "nearest" });
});

link.lastChild.addEventListener("click", () => location.reload());
if (role !== "code") {
  connect();
  setInterval(check, PING);
  addEventListener("pageshow", check);
  addEventListener("online", check);
  document.addEventListener("visibilitychange", check);
}
