// Sending a form: once, and not to a server that would refuse it and so lose what was typed.

// A form that is still on screen after this long may have been stopped, so it can be sent again.
const DOUBLE_CLICK_MS = 3000;
const PATIENCE_MS = 30_000;
const UNREACHABLE = "The server cannot be reached. Check your connection.";
const { tokenAddress, signIn } = document.body.dataset;

/** @type {Set<HTMLFormElement>} */
const onTheirWay = new Set();
/** @type {HTMLFormElement | null} */
let cleared = null;

/** Nothing to say hides the notice.
 * @param {(string | Node)[]} words */
function warn(...words) {
  const trouble = document.getElementById("trouble");
  trouble?.replaceChildren(...words);
  trouble?.toggleAttribute("hidden", !words.length);
}

function signedOut() {
  const link = Object.assign(document.createElement("a"), { href: signIn, target: "_blank" });
  link.append("Sign in again in a new tab");
  return ["You are signed out. Keep this page open. ", link, ", then come back and try again."];
}

/** What stands in the way of sending it. Signing in again changes the token, so it gets the current one.
 * @param {HTMLFormElement} form
 * @param {string} address */
async function obstacle(form, address) {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(address, { headers: { Accept: "application/json" }, signal });
    if (response.status === 401) return signedOut();
    const { token } = await response.json();
    form.querySelector("[name=csrfmiddlewaretoken]")?.setAttribute("value", token);
    return [];
  } catch {
    return [`${UNREACHABLE} Keep this page open, and try again.`];
  }
}

/** @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 * @param {string} address */
async function sendIfAccepted(form, submitter, address) {
  onTheirWay.add(form);
  const words = await obstacle(form, address);
  onTheirWay.delete(form);
  warn(...words);
  if (words.length) return;
  cleared = form;
  form.requestSubmit(submitter);
  cleared = null;
}

/** @param {(HTMLElement | null)[]} elements */
function confirmed(...elements) {
  const question = elements.find((it) => it?.dataset.confirm)?.dataset.confirm;
  return !question || confirm(question);
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  if (form !== cleared) {
    if (onTheirWay.has(form) || !confirmed(submitter, form)) return event.preventDefault();
    if (event.defaultPrevented) return;
    if (tokenAddress && form.matches(":has(textarea), [data-check-first]")) {
      event.preventDefault();
      return sendIfAccepted(form, submitter, tokenAddress);
    }
  }
  onTheirWay.add(form);
  setTimeout(() => onTheirWay.delete(form), DOUBLE_CLICK_MS);
});
addEventListener("pageshow", ({ persisted }) => persisted && onTheirWay.clear());

document.addEventListener("htmx:afterRequest", (event) => {
  const { successful, xhr } = /** @type {CustomEvent} */ (event).detail;
  if (successful) warn();
  else if (xhr.status === 401) warn(...signedOut());
  else warn(xhr.status ? "That did not work. Reload the page and try again." : UNREACHABLE);
});

export {};
