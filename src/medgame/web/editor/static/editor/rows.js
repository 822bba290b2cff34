// Adding, moving and removing rows. The form posts each list as the keys of its rows, in the page's order.

let added = Date.now();

/** @param {string} words */
function say(words) {
  const spoken = document.getElementById("spoken");
  if (spoken) spoken.textContent = words;
}

/** @param {Element} row */
function orderOf(row) {
  return /** @type {HTMLInputElement} */ (row.querySelector("[data-order]"));
}

/** @param {Element} row */
function joinList(row) {
  orderOf(row).name = row.parentElement?.dataset.name ?? "";
  row.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {string} name */
function add(name) {
  const list = document.querySelector(`[data-rows][data-name="${name}"]`);
  if (!(list instanceof HTMLElement)) return;
  const blank = document.getElementById(`blank-${list.dataset.rows}`)?.innerHTML ?? "";
  list.insertAdjacentHTML("beforeend", blank.replaceAll("__row__", `new${++added}`));
  const row = /** @type {Element} */ (list.lastElementChild);
  joinList(row);
  /** @type {HTMLElement | null} */ (row.querySelector("textarea, [type='text']"))?.focus();
}

/** At the end of its list, a row passes into the next list of its kind.
 * @param {Element} row
 * @param {boolean} up */
function move(row, up) {
  const list = /** @type {HTMLElement} */ (row.parentElement);
  const neighbour = up ? row.previousElementSibling : row.nextElementSibling;
  const lists = [...document.querySelectorAll(`[data-rows="${list.dataset.rows}"]`)].filter(
    (each) => each.parentElement?.checkVisibility() && !each.closest(".removed"),
  );
  const next = lists[lists.indexOf(list) + (up ? -1 : 1)];
  if (neighbour) neighbour.insertAdjacentElement(up ? "beforebegin" : "afterend", row);
  else if (next) next.insertAdjacentElement(up ? "beforeend" : "afterbegin", row);
  else return say(up ? "It is already first." : "It is already last.");
  joinList(row);
  const rows = [...(row.parentElement?.children ?? [])];
  say(`Moved to ${rows.indexOf(row) + 1} of ${rows.length}${neighbour ? "" : " in the next list"}.`);
}

/** The row stays on the page until the save, so that it can be put back.
 * @param {Element} row
 * @param {Element} button */
function remove(row, button) {
  const removed = row.classList.toggle("removed");
  orderOf(row).disabled = removed;
  const verb = button.querySelector("[data-verb]");
  if (verb) verb.textContent = removed ? "Put back" : "Remove";
  joinList(row);
  say(removed ? "It will be removed when you save." : "It is back.");
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (!button) return;
  const row = button.closest("[data-row]");
  if (button.dataset.add) add(button.dataset.add);
  else if (row && "remove" in button.dataset) remove(row, button);
  else if (row && button.dataset.move) {
    move(row, button.dataset.move === "up");
    button.focus();
  }
});

export {};
