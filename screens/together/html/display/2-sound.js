// The viewscreen's sounds, which are made here from tones and noise.
const soundButton = document.getElementById("sound");
const Speakers = window.AudioContext || window.webkitAudioContext;
const VOLUME = 0.5, SILENT = 0.0001;
let speakers = null, hiss = null, isSoundOn = false;

// Play a source through an envelope that rises at once and dies away.
function sounded(source, output, loudness, seconds, delay) {
  const start = speakers.currentTime + delay, envelope = speakers.createGain();
  envelope.gain.setValueAtTime(SILENT, start);
  envelope.gain.exponentialRampToValueAtTime(VOLUME * loudness, start + 0.02);
  envelope.gain.exponentialRampToValueAtTime(VOLUME * loudness / 3, start + 0.7 * seconds);
  envelope.gain.exponentialRampToValueAtTime(SILENT, start + seconds);
  output.connect(envelope);
  envelope.connect(speakers.destination);
  source.start(start);
  source.stop(start + seconds);
}

function sweep(frequency, from, to, seconds, delay) {
  frequency.setValueAtTime(from, speakers.currentTime + delay);
  frequency.exponentialRampToValueAtTime(to, speakers.currentTime + delay + seconds);
}

function tone(shape, from, to, loudness, seconds, delay = 0) {
  const oscillator = speakers.createOscillator();
  oscillator.type = shape;
  sweep(oscillator.frequency, from, to, seconds, delay);
  sounded(oscillator, oscillator, loudness, seconds, delay);
}

// Noise, with nothing above a pitch that sweeps `from` one frequency `to` another.
function noise(from, to, loudness, seconds, delay = 0) {
  const source = speakers.createBufferSource(), filter = speakers.createBiquadFilter();
  source.buffer = hiss;
  source.loop = true;
  sweep(filter.frequency, from, to, seconds, delay);
  source.connect(filter);
  sounded(source, filter, loudness, seconds, delay);
}

function bell(delay) {
  tone("sine", 880, 878, 0.14, 0.9, delay);
  tone("sine", 2370, 2366, 0.04, 0.4, delay);
}

const SOUNDS = {
  beam() { tone("sawtooth", 1300, 420, 0.16, 0.7); tone("sine", 1340, 440, 0.2, 0.7); },
  missile() { tone("square", 520, 90, 0.14, 0.45); noise(3000, 500, 0.25, 0.6); },
  shield() { tone("triangle", 240, 620, 0.35, 0.35); noise(6000, 1500, 0.12, 0.3); },
  hull() { noise(1800, 90, 0.8, 0.8); tone("sine", 110, 38, 0.6, 0.5); },
  wreck() { noise(2600, 50, 0.8, 2.2, 0.15); tone("sine", 80, 24, 0.5, 1.6, 0.15); },
  miss() { noise(900, 4000, 0.1, 0.35); },
  engines() { noise(120, 420, 0.35, 0.9); },
  dice() { [0, 0.07, 0.16].forEach(delay => noise(5000, 2500, 0.1, 0.05, delay)); },
  alert() { [0, 0.85, 1.7].forEach(delay => tone("sawtooth", 380, 860, 0.16, 0.65, delay)); },
  hail() { tone("sine", 990, 990, 0.12, 0.12); tone("sine", 1320, 1320, 0.12, 0.25, 0.13); },
  bell() { bell(0); },
  // Eight bells, struck in pairs, end the watch.
  ending() { [0, 0.9, 1.8, 2.7].forEach(delay => { bell(delay); bell(delay + 0.3); }); },
};

function playSound(name) {
  if (isSoundOn && name) SOUNDS[name]();
}

// A browser makes no sound until somebody has touched the page.
function turnSound(on) {
  if (!speakers) {
    speakers = new Speakers();
    hiss = speakers.createBuffer(1, speakers.sampleRate, speakers.sampleRate);
    const samples = hiss.getChannelData(0);
    for (let at = 0; at < samples.length; at++) samples[at] = 2 * Math.random() - 1;
  }
  isSoundOn = on;
  if (on) speakers.resume();
  else speakers.suspend();
  soundButton.textContent = on ? "Sound is on" : "Tap or press OK for sound";
  soundButton.setAttribute("aria-pressed", on);
  playSound("hail");
}

function offerSound() {
  if (!Speakers) return;
  soundButton.hidden = false;
  // A tap anywhere or the OK key turns it on, but only the button turns it off.
  document.addEventListener("click", event => {
    if (event.target === soundButton || !isSoundOn) turnSound(!isSoundOn);
  });
  document.addEventListener("keydown", event => {
    const isOk = event.key === "Enter" || event.key === " ";
    if (isOk && !isSoundOn && event.target !== soundButton) turnSound(true);
  });
}
