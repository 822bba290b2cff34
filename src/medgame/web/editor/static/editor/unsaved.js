// Leaving a form that differs from what is saved asks first.

/** @param {HTMLFormElement} form */
function contentOf(form) {
  const entries = [...new FormData(form)].filter(([name]) => name !== "csrfmiddlewaretoken");
  return JSON.stringify(entries.map(([name, value]) => [name, value instanceof File ? value.name : value]));
}

/** @param {HTMLFormElement} form */
function guard(form) {
  const opened = contentOf(form);
  // A form that came back with a mistake holds nothing that is saved.
  const unsaved = () => "unsaved" in form.dataset || contentOf(form) !== opened;
  const state = form.querySelector("[data-state]");
  const show = () => state?.replaceChildren(unsaved() ? "Unsaved changes" : "");
  let saving = false;
  form.addEventListener("input", show);
  addEventListener("submit", (event) => {
    saving = event.target === form && !event.defaultPrevented;
  });
  addEventListener("beforeunload", (event) => {
    if (!saving && unsaved()) event.preventDefault();
    saving = false;
  });
  show();
}

for (const form of document.querySelectorAll("form")) {
  if (form.matches("#sheet, [data-guarded]")) guard(form);
}

export {};
