// What a phone keeps: its seats' tokens, and half-typed replies.
const SEAT_KEY_PREFIX = "eightbells-", MOST_TOKENS = 200;

// Where storage is blocked or full, they last until a reload.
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

page.addEventListener("input", event => {
  if (event.target.dataset.draft) store(event.target.dataset.draft, event.target.value);
});
