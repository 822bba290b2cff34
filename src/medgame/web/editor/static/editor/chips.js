// A field of facts or options shows only those that are picked. One dialog of each kind offers the rest.

/** @param {ParentNode} holder */
function boxesIn(holder) {
  return [...holder.querySelectorAll("input")].filter((input) => input.type === "checkbox");
}

/** @param {HTMLElement} chips
 * @param {HTMLInputElement} offered */
function put(chips, offered) {
  const held = boxesIn(chips).find((box) => box.value === offered.value);
  if (held && offered.checked) held.checked = true;
  else if (held) held.parentElement?.remove();
  else {
    const chip = Object.assign(document.createElement("label"), { className: "chip" });
    const box = { type: "checkbox", name: chips.dataset.chips, value: offered.value, checked: true };
    const text = { textContent: offered.nextElementSibling?.textContent };
    chip.append(Object.assign(document.createElement("input"), box));
    chip.append(Object.assign(document.createElement("span"), text));
    chips.lastElementChild?.before(chip);
  }
  chips.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {HTMLElement} chips
 * @param {HTMLDialogElement} dialog */
function pick(chips, dialog) {
  const picked = new Set(boxesIn(chips).flatMap((box) => (box.checked ? [box.value] : [])));
  const search = /** @type {HTMLInputElement} */ (dialog.querySelector("[type='search']"));
  const narrow = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const label of dialog.querySelectorAll("label")) {
      label.hidden = !words.every((word) => label.textContent?.toLowerCase().includes(word));
    }
  };
  for (const box of boxesIn(dialog)) {
    box.checked = picked.has(box.value);
    box.onchange = () => put(chips, box);
  }
  search.value = "";
  search.oninput = narrow;
  narrow();
  dialog.showModal();
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement) || !("pick" in target.dataset) || !target.parentElement) return;
  const dialog = document.getElementById(target.parentElement.dataset.picker ?? "");
  if (dialog instanceof HTMLDialogElement) pick(target.parentElement, dialog);
});

export {};
