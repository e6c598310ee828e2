// The number pad for typed dice. For a die of up to ten sides each key is a face, and for a larger
// one the keys are digits.
const FACES_ON_THE_PAD = 10;
let diceFieldId = "";

const diceFields = () => [...page.querySelectorAll("[data-dice]")];
const diceField = () => diceFields().find(field => field.id === diceFieldId) ?? diceFields()[0];
const takesDigits = field => Number(field.dataset.sides) > FACES_ON_THE_PAD;

// Mark the field that the pad types in, and label the keys for its die.
function showPad() {
  const field = diceField();
  if (!field) return;
  for (const each of diceFields()) each.classList.toggle("typing", each === field);
  const [ten, extra] = ["10", "s"].map(key => page.querySelector(`[data-key="${key}"]`));
  ten.textContent = takesDigits(field) ? "0" : "10";
  extra.textContent = field.dataset.again ? "s" : "␣";
  extra.setAttribute("aria-label", field.dataset.again ? "successes" : "space");
}

// Whether a field has a face for every die, and for each that a face has earned.
function hasEveryFace(field) {
  const faces = field.value.split(/\s+/).filter(Boolean), { dice, again } = field.dataset;
  if (field.value.includes("s")) return true;
  const earned = faces.filter(face => Number(face) >= Number(again)).length;
  return !("rote" in field.dataset) && field.value.endsWith(" ") && faces.length >= Number(dice) + earned;
}

function typedWith(field, key) {
  const text = field.value;
  if (key === "delete") return text.replace(/\S*\s*$/, "");
  if (key === "s") return field.dataset.again ? `${text.trim() || 0}s` : `${text} `;
  if (takesDigits(field)) return text + key.slice(-1);
  return `${text.replace(/\S$/, "$& ")}${key} `;
}

page.addEventListener("focusin", event => {
  if (event.target.dataset.dice) diceFieldId = event.target.id;
  showPad();
});

page.addEventListener("click", event => {
  const key = event.target.closest("[data-key]")?.dataset.key, fields = diceFields();
  if (!key) return;
  let field = diceField();
  if (key === "delete" && !field.value) field = fields[fields.indexOf(field) - 1] ?? field;
  field.value = typedWith(field, key);
  field.dispatchEvent(new Event("input", { bubbles: true }));
  if (key !== "delete" && hasEveryFace(field)) field = fields[fields.indexOf(field) + 1] ?? field;
  diceFieldId = field.id;
  showPad();
  reveal(field.closest("label"));
});
