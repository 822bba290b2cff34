// Focus, the size of text boxes, and the suggested wording for a new diagnosis.

/** Unfold the part that the address names, and put the caret in it. */
function goToPart() {
  const part = location.hash && document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (!part) return;
  part.querySelector(":scope > [data-fold]")?.setAttribute("open", "");
  part.querySelector("textarea")?.focus({ preventScroll: true });
}

/** Where the browser cannot size a box to its text, it grows as it is typed in.
 * @param {Element} box */
function fit(box) {
  if (!(box instanceof HTMLTextAreaElement) || CSS.supports("field-sizing", "content")) return;
  if (box.scrollHeight > box.clientHeight) box.style.height = `${box.scrollHeight + 2}px`;
}

/** @param {Element} button */
function suggest(button) {
  const box = button.closest("li")?.querySelector("textarea");
  // What the teacher has typed there is worth more than a swapped name.
  if (!box || !(button instanceof HTMLElement) || box.value !== box.defaultValue) return;
  box.value = button.dataset.suggest ?? box.value;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.matches("[data-suggest]")) suggest(target);
  if (target.matches("[data-suggest-all]")) document.querySelectorAll("[data-suggest]").forEach(suggest);
});
for (const kind of ["input", "focusin"]) {
  document.addEventListener(kind, ({ target }) => target instanceof Element && fit(target));
}
document.querySelectorAll("textarea").forEach(fit);
addEventListener("hashchange", goToPart);
goToPart();

const first = document.querySelector("[aria-invalid='true']") ?? document.querySelector("[data-first]");
if (first instanceof HTMLElement) first.focus();

export {};
