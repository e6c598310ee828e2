// The chime that says that it is this player's turn. A browser plays nothing until it has had a tap.
const CHIME_HZ = [880, 1320], CHIME_GAP_SECONDS = 0.14, RING_SECONDS = 0.7;
let audio = null;

function wakeAudio() {
  const Context = window.AudioContext ?? window.webkitAudioContext;
  if (stored.chime && Context) (audio ??= new Context()).resume();
}

function chime() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  if (!stored.chime || !audio) return;
  CHIME_HZ.forEach((frequency, at) => {
    const tone = audio.createOscillator(), volume = audio.createGain();
    const start = audio.currentTime + at * CHIME_GAP_SECONDS;
    tone.frequency.value = frequency;
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + RING_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + RING_SECONDS);
  });
}

function showChimeSetting() {
  for (const button of page.querySelectorAll("[data-sound]")) button.setAttribute("aria-pressed", Boolean(stored.chime));
}

page.addEventListener("click", event => {
  const isSwitch = event.target.closest("[data-sound]");
  if (isSwitch) store("chime", stored.chime ? "" : "on");
  wakeAudio();
  if (isSwitch) {
    showChimeSetting();
    chime();
  }
});
