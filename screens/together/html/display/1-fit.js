// Putting things in their places, and shrinking text until all of it fits.
const SMALLEST_SHARE = 0.15, BREAKS_WORDS_BELOW = 0.7, FIT_STEPS = 6;
// The share of its font size at which each box was last found to fit, by its size and content.
const fitted = new Map(), MOST_FITS_KEPT = 400;

function all(selector, within = page) {
  return Array.from(within.querySelectorAll(selector));
}

// The page's policy allows no style attributes, so the server's places come as data.
function place() {
  for (const each of all("[data-box]")) {
    const [left, top, width, height] = each.dataset.box.split(" ").map(Number);
    // A ship is placed by its middle, which glides smoothly though its label changes width.
    const isShip = "hull" in each.dataset;
    each.style.left = `${isShip ? left + width / 2 : left}%`;
    each.style.top = `${top}%`;
    each.style.width = `${width}%`;
    each.style.height = `${height}%`;
    if (isShip) {
      const [, , hullWidth, hullHeight] = each.dataset.hull.split(" ");
      Object.assign(each.querySelector(".figure").style, { width: `${hullWidth}%`, height: `${hullHeight}%` });
    }
  }
}

function overflows(box) {
  return box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
}

function setShare(job, share) {
  job.box.style.fontSize = share < 1 ? `${job.fontSize * share}px` : "";
  job.box.style.wordBreak = share < BREAKS_WORDS_BELOW ? "break-word" : "";
}

// Give each box marked `data-fit` the largest type at which it holds its content. All of them
// are measured together, since each measuring lays the page out again.
function fit() {
  const boxes = all("[data-fit]");
  for (const box of boxes) box.style.fontSize = box.style.wordBreak = "";
  const jobs = boxes.filter(overflows).map(box => {
    const fontSize = parseFloat(getComputedStyle(box).fontSize);
    const key = [box.clientWidth, box.clientHeight, fontSize, box.innerHTML].join();
    return { box, fontSize, key, fits: SMALLEST_SHARE, spills: 1 };
  });
  const unknown = jobs.filter(job => !fitted.has(job.key));
  for (let step = 0; step < FIT_STEPS && unknown.length; step++) {
    for (const job of unknown) setShare(job, (job.fits + job.spills) / 2);
    for (const job of unknown) job[overflows(job.box) ? "spills" : "fits"] = (job.fits + job.spills) / 2;
  }
  for (const job of unknown) fitted.set(job.key, job.fits);
  for (const job of jobs) setShare(job, fitted.get(job.key));
  if (fitted.size > MOST_FITS_KEPT) fitted.clear();
}

// Patch a part of the page, and lay it out.
function draw(element, html) {
  patch(element, html);
  place();
  fit();
}
