// What every page does. Pages work without it, in UTC.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
// biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
document.cookie = `medgame_zone=${zone}; path=/; max-age=31536000; samesite=lax`;

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.copy) return;
  target.parentElement?.querySelector("input")?.select();
  // Without HTTPS there is no clipboard, and the text is left selected.
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(target.dataset.copy);
  target.textContent = "Copied";
});

document.addEventListener("submit", (event) => {
  const asking = [event.submitter, event.target].find(
    (it) => it instanceof HTMLElement && it.dataset.confirm,
  );
  if (asking instanceof HTMLElement && !confirm(asking.dataset.confirm)) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", (event) => {
  const { successful, xhr } = /** @type {CustomEvent} */ (event).detail;
  const trouble = document.getElementById("trouble");
  if (!trouble) return;
  trouble.hidden = Boolean(successful);
  if (successful) return;
  if (xhr.status === 401) trouble.textContent = "You are signed out. Sign in in another tab, then try again.";
  else if (xhr.status) trouble.textContent = "That did not work. Reload the page and try again.";
  else trouble.textContent = "The server cannot be reached. Check your connection.";
});
