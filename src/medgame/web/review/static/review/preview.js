// The player opens over the review, so that the reviewer keeps their place.

const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog.preview"));

/** @param {HTMLAnchorElement} link */
function open(link) {
  const frame = document.createElement("iframe");
  frame.title = "The game, as a learner sees it";
  frame.src = link.href;
  frame.addEventListener("load", () => {
    const inside = frame.contentDocument;
    if (!inside) return;
    // Playing is review too, and the clock hears only this page.
    for (const type of ["pointerdown", "keydown"]) {
      inside.addEventListener(type, () => document.dispatchEvent(new Event("working")));
    }
    frame.focus();
    inside.addEventListener("click", (event) => {
      if (/** @type {Element} */ (event.target).closest("a")?.pathname !== location.pathname) return;
      event.preventDefault();
      dialog.close();
    });
  });
  dialog.append(frame);
  dialog.showModal();
}

dialog.addEventListener("close", () => dialog.querySelector("iframe")?.remove());

for (const link of document.querySelectorAll("a")) {
  if (!("preview" in link.dataset)) continue;
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    open(link);
  });
}
