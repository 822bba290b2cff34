// A file dropped anywhere on the page goes to the form's file input.

const form = document.querySelector("[data-drop]");
const input = form?.querySelector("[type=file]");

if (form && input instanceof HTMLInputElement) {
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("over");
  });
  document.addEventListener("dragleave", () => form.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    const files = event.dataTransfer?.files;
    if (!files?.length) return;
    event.preventDefault();
    form.classList.remove("over");
    if (files.length === 1) input.files = files;
    // The message only explains the drop, and must not stop the form from being sent.
    input.setCustomValidity(files.length === 1 ? "" : "Drop one file at a time.");
    input.reportValidity();
    setTimeout(() => input.setCustomValidity(""), 3000);
  });
}
