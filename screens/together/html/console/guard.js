// Telling a tap that was meant from one that was not.
const DOUBLE_TAP_MS = 400, SAME_SPOT_PX = 24;

// When each button began to mean what it now does. Patching reuses buttons for other things.
const appeared = new WeakMap();

// `tapped` is the button whose answer this page is, if any. The button that gives the order is
// expected to change then, and is not under the finger, so it can be pressed at once.
function noteNewButtons(tapped) {
  for (const button of page.querySelectorAll("button")) {
    const meaning = `${button.name}=${button.value} ${button.form?.id}`, known = appeared.get(button);
    const wasExpected = known && tapped && tapped !== button && button.id === "give";
    if (known?.meaning !== meaning) appeared.set(button, { meaning, at: wasExpected ? known.at : performance.now() });
  }
}

// The last tap, if it may have changed what is under the finger.
let lastTap = null;

// Whether a tap is on a button too new to have been read, or is the second half of a double tap.
function isAccidentalTap(tap) {
  const control = tap.target.closest("button, label, a, input, textarea");
  // A click with no `detail` comes from a keyboard.
  if (!control || !tap.detail) return false;
  if (tap.timeStamp - appeared.get(control)?.at < DOUBLE_TAP_MS) return true;
  const soon = lastTap && tap.timeStamp - lastTap.at < DOUBLE_TAP_MS;
  const again = soon && Math.hypot(tap.clientX - lastTap.x, tap.clientY - lastTap.y) < SAME_SPOT_PX;
  // Two taps on a key of the pad, a ship or the trade's buttons count as two.
  if (again && !(control === lastTap.control && "repeats" in control.dataset)) return true;
  lastTap = control.matches("button") ? { control, at: tap.timeStamp, x: tap.clientX, y: tap.clientY } : null;
  return false;
}

// It is caught on its way down, so that no other listener has it.
page.addEventListener("click", tap => {
  if (isAccidentalTap(tap)) {
    tap.preventDefault();
    tap.stopPropagation();
  }
}, true);
