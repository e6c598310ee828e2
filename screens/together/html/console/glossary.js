// Looking a word up: a dotted term where it stands, or any term in Help.
const meaning = document.getElementById("meaning");

function showMatchingEntries() {
  const search = page.querySelector("#search");
  if (!search) return;
  const wanted = search.value.trim().toLowerCase(), entries = [...page.querySelectorAll("[data-entry]")];
  const has = element => element.textContent.toLowerCase().includes(wanted);
  const named = entries.filter(entry => has(entry.firstChild));
  const found = new Set(named.length ? named : entries.filter(has));
  for (const entry of entries) entry.hidden = !found.has(entry);
  page.querySelector("#briefing").hidden = Boolean(wanted);
  page.querySelector("#no-entry").hidden = found.size > 0;
}

page.addEventListener("input", showMatchingEntries);

page.addEventListener("click", event => {
  const term = event.target.closest(".term");
  if (!term) return;
  meaning.querySelector("b").textContent = term.dataset.term;
  meaning.querySelector("span").textContent = term.dataset.meaning;
  meaning.hidden = false;
  meaning.querySelector("button").focus();
  meaning.openedBy = term;
});

// It covers the page, so the tap that closes it gives no order.
function closeMeaning() {
  meaning.hidden = true;
  meaning.openedBy?.focus({ preventScroll: true });
}

meaning.addEventListener("click", closeMeaning);
meaning.addEventListener("keydown", event => event.key === "Escape" && closeMeaning());
