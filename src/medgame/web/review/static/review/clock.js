// Tells the server that a reviewer is at work: the page is in view, and was touched in the last minute.

const BEAT_MS = 10_000;
const IDLE_MS = 60_000;
const { clock, token } =
  /** @type {HTMLElement | null} */ (document.querySelector("[data-clock]"))?.dataset ?? {};
let touched = Date.now();

function touch() {
  touched = Date.now();
}

function beat() {
  if (!clock || !token || document.hidden || Date.now() - touched > IDLE_MS) return;
  // A lost beat only makes the recorded time a little short.
  fetch(clock, {
    method: "POST",
    keepalive: true,
    headers: { "X-CSRFToken": token, Accept: "application/json" },
  }).catch(() => {});
}

for (const type of ["pointermove", "pointerdown", "keydown", "scroll", "working"]) {
  document.addEventListener(type, touch, { capture: true, passive: true });
}
beat();
setInterval(beat, BEAT_MS);
