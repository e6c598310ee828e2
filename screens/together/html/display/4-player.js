// The queue of beats. Each is told in its turn, and then the page comes to rest.
// Seconds: the backlog above which a screen hurries, and the one above which it skips beats.
const UNHURRIED = 12, LONGEST_BACKLOG = 20;
let queue = [], restingHtml = "", beatTimer = 0, flightTimer = 0;
// The beat on the screen with the time when it went up, or null; and the last effects played.
let telling = null, lastPlayed = "";

function total(measure) {
  return queue.reduce((sum, beat) => sum + beat[measure], 0);
}

// Drop what a screen that is behind has no time for: all that is trivial, and then the least weighty.
function thinQueue() {
  if (total("seconds") > UNHURRIED) queue = queue.filter(beat => beat.weight || beat.kept);
  const spare = queue.filter(beat => !beat.kept).sort((one, other) => one.weight - other.weight || one.number - other.number);
  while (spare.length && total("least") > LONGEST_BACKLOG) queue.splice(queue.indexOf(spare.shift()), 1);
}

// Set the time at which the beat on the screen gives way. It is sooner if more are waiting.
function schedule() {
  const { beat, since } = telling, pace = Math.min(1, UNHURRIED / (total("seconds") + beat.seconds));
  const seconds = Math.max(beat.least, beat.seconds * pace * pace);
  clearTimeout(beatTimer);
  beatTimer = setTimeout(tellNext, since + 1000 * seconds - performance.now());
}

function parsed(html) {
  const holder = document.createElement("div");
  holder.innerHTML = html;
  return holder;
}

// A frame in which the ships that are about to be hit still look as they do now.
function beforeImpact(beat) {
  const frame = parsed(beat.html), struck = beat.effects.hits.map(hit => `ship-${hit.ship}`);
  for (const ship of all(".ship", frame).filter(each => struck.includes(each.id))) {
    const shown = document.getElementById(ship.id);
    if (!shown) continue;
    ship.className = shown.className;
    ship.textContent = "";
    for (const part of shown.children) ship.appendChild(part.cloneNode(true));
  }
  for (const styled of all("[style]", frame)) styled.removeAttribute("style");
  return frame.innerHTML;
}

function tell(beat) {
  const view = document.getElementById("view"), { effects } = beat;
  // A beat that has grown is shown again, but its shot is not fired twice.
  const played = JSON.stringify([beat.number, effects.shot, effects.hits]), isNew = played !== lastPlayed;
  const flies = isNew && effects.shot && !isStill();
  lastPlayed = played;
  draw(view, flies ? beforeImpact(beat) : beat.html);
  if (!isNew) return;
  announce();
  playSound(effects.sound);
  if (effects.sound === "alert") redAlert();
  const flight = effects.shot && fire(effects.shot);
  if (!flies) return land(effects, flight);
  flightTimer = setTimeout(() => {
    draw(view, beat.html);
    land(effects, flight);
  }, Math.min(FLIGHT_MS[effects.shot.kind], 800 * beat.least));
}

function tellNext() {
  clearTimeout(beatTimer);
  clearTimeout(flightTimer);
  clearEffects();
  telling = queue.length ? { beat: queue.shift(), since: performance.now() } : null;
  if (!telling) return draw(page, restingHtml);
  schedule();
  tell(telling.beat);
}

// The players' cards are never behind, but they do not give away that the game has ended.
function showPlayers() {
  const resting = parsed(restingHtml), isOver = resting.querySelector("[data-over]") !== null;
  // The host may quit as soon as it has, and the last beats are told all the same.
  document.getElementById("view").toggleAttribute("data-over", isOver);
  if (!isOver) return draw(document.getElementById("foot"), resting.querySelector("#foot").innerHTML);
  for (const doing of all("#crew p span, #call p")) doing.textContent = "\u00a0";
  for (const card of all("#crew .busy")) card.classList.remove("busy");
}

// Take a message from the host: the page at rest, and the beats that lead to it.
function takeNews({ html, beats, cut }) {
  restingHtml = html;
  if (cut) {
    queue = [];
    telling = null;
    lastPlayed = "";
  }
  for (const beat of beats) {
    if (queue.length && queue[queue.length - 1].number === beat.number) queue.pop();
    queue.push(beat);
  }
  thinQueue();
  if (queue.length || telling) showPlayers();
  const hasGrown = telling && queue.length && queue[0].number === telling.beat.number && !telling.beat.effects.shot;
  if (telling && !hasGrown) schedule();
  else tellNext();
}
