// The report beside the form: it lights the passages behind the part in hand, and gives a fact its passage.

const report = document.querySelector("[data-report]");
const pieces = [...(report?.querySelectorAll("span") ?? [])];

/** @param {Element | undefined} piece */
function bringIntoView(piece) {
  if (!report || !piece) return;
  const above = piece.getBoundingClientRect().top - report.getBoundingClientRect().top;
  if (above < 0 || above > report.clientHeight * 0.8) report.scrollTop += above - report.clientHeight / 4;
}

/** The start and end of each passage that a part rests on.
 * @param {HTMLElement} part */
function passagesOf(part) {
  if (part.dataset.passage) return [part.dataset.passage.split(" ").map(Number)];
  const cited = [...part.querySelectorAll("[data-picker='pick-facts'] :checked")];
  return cited.map((chip) => {
    const fact = document.querySelector(`#pick-facts [value="${chip.getAttribute("value")}"]`);
    return ["data-start", "data-end"].map((edge) => Number(fact?.getAttribute(edge)));
  });
}

/** @param {Event} event */
function light({ target }) {
  const part = target instanceof Element && target.closest("[data-passage], .line, .option, [data-chips]");
  if (!(part instanceof HTMLElement)) return;
  const passages = passagesOf(part);
  for (const piece of pieces) {
    const at = Number(piece.dataset.start);
    const behind = passages.some(([start = 0, end = 0]) => start <= at && at < end);
    piece.classList.toggle("lit", behind);
  }
  bringIntoView(pieces.find((piece) => piece.classList.contains("lit")));
}

/** The words selected in the report, and where they start, counted in code points as the server counts. */
function selected() {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
  const piece = range?.startContainer.parentElement;
  if (!range || range.collapsed || !piece || !report?.contains(range.commonAncestorContainer)) return null;
  const before = [...(piece.textContent ?? "").slice(0, range.startOffset)].length;
  return { words: range.toString().trim(), start: Number(piece.dataset.start ?? 0) + before };
}

/** @param {HTMLButtonElement} button */
function offerQuoting(button) {
  const field = (/** @type {string} */ name) =>
    /** @type {HTMLInputElement} */ (document.querySelector(`[name="fact-${name}"]`));
  /** @type {ReturnType<typeof selected>} */
  let chosen = null;
  // On a touch screen the tap on the button ends the selection, so the last one is kept.
  document.addEventListener("selectionchange", () => {
    chosen = selected() ?? chosen;
    button.disabled = !chosen;
  });
  button.addEventListener("click", () => {
    if (!chosen) return;
    if (!field("text").value.trim()) field("text").value = chosen.words;
    field("near").value = String(chosen.start);
    field("source").value = chosen.words;
    field("source").dispatchEvent(new Event("input", { bubbles: true }));
    field("source").focus();
  });
}

document.addEventListener("focusin", light);
document.addEventListener("input", light);
bringIntoView(pieces.find((piece) => piece.classList.contains("cited")));
const quote = document.querySelector("[data-quote]");
if (quote instanceof HTMLButtonElement) offerQuoting(quote);

export {};
