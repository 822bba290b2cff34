import { addedTag, button, h, link, story, t, tag } from "#player/dom.js";
import { CHOICES, change, setting } from "#player/settings.js";

/**
 * @param {string} title
 * @param {string} kind
 * @param {HTMLElement[]} content
 */
export function openDialog(title, kind, ...content) {
  const close = button(t("close"), () => dialog.close());
  const dialog = h(
    "dialog",
    { class: kind, "aria-label": title },
    h("div", "dialog-head", h("h2", "", title), close),
    content,
  );
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {Entry} entry */
export function logEntry({ kind, name, text, added, what_if }) {
  const who = kind === "choice" ? h("b", "", t("you")) : name && story("b", "", name);
  const marks = [what_if && kind === "scene" && tag(t("whatIf"), "what-if"), added && addedTag()];
  return h("li", `${kind} ${what_if ? "imagined" : ""}`, who, " ", story("span", "", text), " ", marks);
}

/** @param {Entry[]} log */
export function openLog(log) {
  const entries = h(
    "div",
    { class: "dialog-body", tabindex: 0, role: "group", "aria-label": t("log") },
    h("ol", "log", log.map(logEntry)),
  );
  openDialog(t("logTitle"), "", entries);
  entries.scrollTop = entries.scrollHeight;
  entries.focus();
}

/**
 * @param {() => void} changed
 * @param {() => void} toTitle
 * @param {Link} [exit]
 */
export function openSettings(changed, toTitle, exit) {
  const groups = /** @type {const} */ (["pictures", "theme", "motion"]).map((name) => {
    const choices = CHOICES[name].map((choice) => {
      const pick = () => {
        change(name, choice);
        changed();
      };
      const radio = h("input", { type: "radio", name, checked: setting(name) === choice, change: pick });
      return h("label", "pill", radio, t(/** @type {StringKey} */ (`${name}.${choice}`)));
    });
    return h("fieldset", "pills", h("legend", "", t(name)), choices);
  });
  const leave = button(t("toTitle"), () => {
    dialog.close();
    toTitle();
  });
  const dialog = openDialog(
    t("settings"),
    "small",
    h("div", "dialog-body settings", groups, h("p", "hint", t("keys")), leave, exit && link(exit, "button")),
  );
}
