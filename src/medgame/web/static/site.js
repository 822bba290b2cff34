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
