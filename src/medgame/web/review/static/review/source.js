// Selecting a line, option or fact lights up the passages of the report behind it.
// The server cuts the report at every span's ends, so offsets are only compared here, never counted.

const report = /** @type {HTMLElement} */ (document.getElementById("report"));
const summary = /** @type {HTMLElement} */ (document.getElementById("lit"));
const pieces = [...report.querySelectorAll("span")].filter((piece) => piece.dataset.start);
const cites = [...document.querySelectorAll("button")].filter((button) => "spans" in button.dataset);
const still = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {HTMLElement} cite @param {HTMLElement} piece */
function covers(cite, piece) {
  const at = Number(piece.dataset.start);
  return (cite.dataset.spans ?? "").split(" ").some((span) => {
    const [start = 0, end = 0] = span.split("-").map(Number);
    return start <= at && at < end;
  });
}

/** @param {HTMLElement} cite */
function select(cite) {
  document.querySelector(".cite[aria-current]")?.removeAttribute("aria-current");
  cite.setAttribute("aria-current", "true");
  const lit = pieces.filter((piece) => piece.classList.toggle("lit", covers(cite, piece)));
  const passages = lit.filter((piece) => !piece.previousElementSibling?.classList.contains("lit")).length;
  const spoken = document.createElement("span");
  spoken.className = "unseen";
  spoken.textContent = ` ${lit.map((piece) => piece.textContent).join(" ")}`;
  const count = passages === 1 ? "1 passage" : `${passages} passages`;
  summary.replaceChildren(passages ? count : "This cites nothing in the report", spoken);
  scrollTo(lit);
}

/** The report's pane may reach below the window. @param {HTMLElement[]} lit */
function scrollTo(lit) {
  const [first, last] = [lit.at(0), lit.at(-1)].map((piece) => piece?.getBoundingClientRect());
  if (!first || !last) return;
  const pane = report.getBoundingClientRect();
  const room = Math.min(pane.bottom, innerHeight) - pane.top;
  if (first.top >= pane.top && last.bottom <= pane.top + room) return;
  const margin = Math.max((room - (last.bottom - first.top)) / 2, 8);
  report.scrollBy({ top: first.top - pane.top - margin, behavior: still.matches ? "instant" : "smooth" });
}

for (const [place, cite] of cites.entries()) {
  cite.addEventListener("focus", () => select(cite));
  // Safari does not focus a button that is clicked.
  cite.addEventListener("click", () => {
    cite.focus();
    select(cite);
  });
  cite.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const onward = step === 1 ? cites.slice(place + 1) : cites.slice(0, place).reverse();
    const next = step && onward.find((other) => !other.closest("details:not([open])"));
    if (!next || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest" });
  });
}

// The other way round: each click on a passage goes to the next part that cites it.
report.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.start || !getSelection()?.isCollapsed) return;
  const citing = cites.filter((cite) => covers(cite, target));
  const next = citing[(citing.findIndex((cite) => cite.hasAttribute("aria-current")) + 1) % citing.length];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "center" });
});

// A link to a line selects it.
addEventListener("hashchange", () => {
  const cite = document.querySelector("li:target .cite, .decision:target > .cite");
  if (cite instanceof HTMLElement) cite.focus({ preventScroll: true });
});
