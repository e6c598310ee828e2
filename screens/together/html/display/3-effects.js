// What crosses the map while a beat is told: beams, torpedoes, blasts and damage numbers.
// With reduced motion a shot is a still line, and its number stands where it is.
const effectsLayer = document.getElementById("effects");
const FLIGHT_MS = { beam: 260, missile: 700 }, BEAM_MS = 1500, BLAST_MS = 1100;

function isStill() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches || !effectsLayer.animate;
}

function move(element, keyframes, duration, more = {}) {
  if (!isStill()) element.animate(keyframes, Object.assign({ duration, easing: "ease-out", fill: "both" }, more));
}

function clearEffects() {
  effectsLayer.textContent = "";
}

function shipElement(id) {
  return document.getElementById(`ship-${id}`);
}

// The middle of a ship's hull and its size, where it will be once it has stopped gliding.
function spotOf(ship) {
  const map = document.getElementById("map").getBoundingClientRect(), figure = ship.querySelector(".figure");
  const [left, top, width] = ship.dataset.box.split(" ").map(Number);
  return {
    x: map.left + map.width * (left + width / 2) / 100,
    y: map.top + map.height * top / 100 + figure.offsetHeight / 2,
    radius: Math.min(0.45 * figure.offsetWidth, 0.8 * figure.offsetHeight),
  };
}

// Add an effect whose middle is at a spot. Its `size` is its type's, by which its style scales.
function addEffect(look, spot, size, text = "") {
  const anchor = effectsLayer.appendChild(document.createElement("div"));
  const effect = anchor.appendChild(document.createElement("div"));
  Object.assign(anchor.style, { left: `${spot.x}px`, top: `${spot.y}px`, fontSize: `${size}px` });
  effect.className = look;
  effect.textContent = text;
  return effect;
}

function stepToward(from, to, distance) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  return { x: from.x + (to.x - from.x) * distance / length, y: from.y + (to.y - from.y) * distance / length };
}

function raiseWord(look, spot, text) {
  const word = addEffect(`word ${look}`, { x: spot.x, y: spot.y - 0.6 * spot.radius }, 0.62 * spot.radius, text);
  move(word, [
    { transform: "translateY(.9em) scale(.4)", opacity: 0 },
    { transform: "translateY(.1em) scale(1.25)", opacity: 1, offset: 0.3 },
    { transform: "translateY(0) scale(1)", opacity: 1 },
  ], 700);
}

function blast(look, spot, size, duration = BLAST_MS) {
  move(addEffect(`blast ${look}`, spot, size), [
    { transform: "scale(.2)", opacity: 1 },
    { transform: "scale(1)", opacity: 1, offset: 0.25 },
    { transform: "scale(1.25)", opacity: 0 },
  ], duration);
}

function scatterSparks(spot, size, count) {
  for (let at = 0; at < count; at++) {
    const turned = `rotate(${360 * (at + Math.random()) / count}deg)`;
    move(addEffect("spark", spot, size), [
      { transform: `${turned} translateX(0)`, opacity: 1 },
      { transform: `${turned} translateX(${0.6 + Math.random()}em)`, opacity: 0 },
    ], BLAST_MS);
  }
}

// Where a shot is aimed: at its target, or at the middle of the band that it is fired blind into.
function aimOf(shot, source) {
  const target = shipElement(shot.to);
  if (!shot.band) return target && spotOf(target);
  const band = document.getElementById(`band-${shot.band}`).getBoundingClientRect();
  const spot = target && !shot.missed ? spotOf(target) : source;
  const aim = { x: band.left + band.width / 2, y: spot.y, radius: spot.radius };
  if (Math.abs(aim.x - source.x) + Math.abs(aim.y - source.y) < source.radius) aim.y += 2 * source.radius;
  addEffect("sights", aim, aim.radius);
  return aim;
}

// Draw a shot on its way. Returns where it was aimed and where it lands, or null.
function fire(shot) {
  const shooter = shipElement(shot.from), source = shooter && spotOf(shooter);
  const aim = source && aimOf(shot, source);
  if (!aim) return null;
  let end = stepToward(aim, source, shot.band ? 0 : 0.8 * aim.radius);
  if (shot.missed && !shot.band) {
    const isUpright = Math.abs(aim.x - source.x) < aim.radius;
    const wide = isUpright ? { x: aim.x + 1.3 * aim.radius, y: aim.y } : { x: aim.x, y: aim.y - 0.85 * aim.radius };
    end = stepToward(wide, source, -2 * aim.radius);
  }
  const start = stepToward(source, end, 0.8 * source.radius), length = Math.hypot(end.x - start.x, end.y - start.y);
  const path = addEffect(isStill() ? `beam ${shot.kind}-trace` : shot.kind, start, source.radius);
  path.parentNode.style.transform = `rotate(${Math.atan2(end.y - start.y, end.x - start.x)}rad)`;
  path.style.color = getComputedStyle(shooter).color;
  if (shot.kind === "missile" && !isStill()) {
    move(path, [
      { transform: "translateX(0)", opacity: 1 },
      { transform: `translateX(${length}px)`, opacity: 1, offset: 0.95 },
      { transform: `translateX(${length}px)`, opacity: 0 },
    ], FLIGHT_MS.missile, { easing: "ease-in" });
  } else {
    path.style.width = `${length}px`;
    move(path, [
      { transform: "scale(0, 1)", opacity: 1 },
      { transform: "scale(1, 1)", opacity: 1, offset: FLIGHT_MS.beam / BEAM_MS },
      { transform: "scale(1, 1.3)", opacity: 1, offset: 0.7 },
      { transform: "scale(1, .2)", opacity: 0 },
    ], BEAM_MS, { easing: "linear" });
  }
  playSound(shot.kind);
  return { aim, end };
}

function showHit(hit, ship, where) {
  const spot = spotOf(ship), arc = ship.querySelector(`.arc.${hit.arc}`);
  blast(hit.through ? "fire" : "flare", where || spot, spot.radius);
  if (hit.through) {
    scatterSparks(where || spot, spot.radius, 10);
    const jolts = [0, -7, 6, -4, 2, 0].map(by => ({ transform: `translateX(${by}%)` }));
    move(ship.querySelector(".figure"), jolts, 450, { fill: "none" });
  }
  if (arc && hit.shielded) {
    const flared = { stroke: "#fff", strokeWidth: 2.8 };
    move(arc, [flared, { stroke: "#ffb454", strokeWidth: arc.getAttribute("stroke-width") }], BLAST_MS, { fill: "none" });
  }
  playSound(hit.through ? "hull" : "shield");
}

// Draw what a beat has done, once its shot has arrived. `flight` is what `fire` returned.
function land({ shot, hits = [], wrecks = [] }, flight) {
  if (flight && shot.missed) {
    raiseWord("miss", flight.aim, "Miss");
    playSound("miss");
  }
  const points = new Map();
  for (const hit of hits) {
    const ship = shipElement(hit.ship);
    if (!ship) continue;
    points.set(ship, (points.get(ship) || 0) + hit.points);
    showHit(hit, ship, flight && hit.ship === shot.to ? flight.end : null);
  }
  for (const ship of wrecks.map(shipElement)) {
    const spot = spotOf(ship);
    blast("fire", spot, 2.6 * spot.radius, 2 * BLAST_MS);
    scatterSparks(spot, 2 * spot.radius, 22);
    playSound("wreck");
  }
  points.forEach((total, ship) => raiseWord("damage", spotOf(ship), `\u2212${total}`));
}

function redAlert() {
  const glow = effectsLayer.appendChild(document.createElement("p"));
  glow.className = "red-alert";
  move(glow, [{ opacity: 0 }, { opacity: 1 }, { opacity: 0 }], 800);
}

// Bring in a new headline and its dice.
function announce() {
  for (const words of all("#words")) move(words, [{ opacity: 0.2 }, { opacity: 1 }], 200, { fill: "none" });
  all(".die").forEach((die, at, dice) => move(die, [
    { transform: "rotate(-140deg) scale(.3)", opacity: 0 },
    { transform: "rotate(0) scale(1)", opacity: 1 },
  ], 220, { delay: 200 * at / dice.length, fill: "backwards" }));
}
