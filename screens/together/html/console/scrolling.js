// The frame never scrolls, and fits whatever the keyboard leaves. Only its inner lists do.
const RESULT_STAYS_MS = 3500;
let followTimer = 0, followed = { id: "", from: 0, byHand: false };

// Scroll an element's list just enough to show it, and its top if it cannot all be shown.
function reveal(element) {
  const list = element.closest(".scrolls, #stations");
  if (!list) return;
  const box = element.getBoundingClientRect(), room = list.getBoundingClientRect();
  list.scrollTop += Math.min(box.top - room.top, Math.max(0, box.bottom - room.bottom));
  list.scrollLeft += Math.min(box.left - room.left, Math.max(0, box.right - room.right));
}

const marked = () => [...page.querySelectorAll("[data-show]")];

// Keep a report at its latest beat, once its result has been up for a while, but never scroll its
// weightiest card away. A player who scrolls it is left alone.
function followBeats() {
  clearTimeout(followTimer);
  const list = page.querySelector("[data-follows]");
  if (!list) {
    followed.id = "";
    return;
  }
  if (list.id !== followed.id) {
    const wait = list.querySelector("#result") ? RESULT_STAYS_MS : 0;
    followed = { id: list.id, from: performance.now() + wait, byHand: false };
  }
  followTimer = setTimeout(() => {
    if (followed.byHand || !list.querySelector("#beats .beat, #choice")) return;
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const kept = list.querySelector("#choice") ?? list.querySelector("[data-weightiest]");
    list.scrollTo({ top: kept ? kept.offsetTop : list.scrollHeight, behavior: isCalm ? "auto" : "smooth" });
  }, followed.from - performance.now());
}

for (const name of ["touchmove", "wheel"]) {
  page.addEventListener(name, () => { followed.byHand = true; }, { passive: true });
}

function fitFrame() {
  // A page that has been pinched larger keeps its size.
  const isCovered = visualViewport.scale < 1.01 && visualViewport.height < innerHeight - 1;
  page.style.height = isCovered ? `${visualViewport.height}px` : "";
  page.style.top = isCovered ? `${visualViewport.offsetTop}px` : "";
  marked().forEach(reveal);
}

window.visualViewport?.addEventListener("resize", fitFrame);
window.visualViewport?.addEventListener("scroll", fitFrame);
