import { assetUrl } from "#player/assets.js";
import { button, FOCUS, h, icon, link, story, t, tag } from "#player/dom.js";
import { illustrated } from "#player/settings.js";

/** Who made the game, who has checked it, and what it is for. @param {About} about */
export function provenance({ designer, signed_off_by }) {
  const made = designer === "offline" ? t("madeOffline") : designer && t("madeBy", { designer });
  const checked = signed_off_by === null ? t("unreviewed") : t("signedOff", { name: signed_off_by });
  return h("p", "provenance", made, " ", h("b", "", checked), " ", t("forTeaching"));
}

/**
 * @param {View} view
 * @param {() => void} begin
 * @param {Ways} ways
 */
export function titleScreen({ about, step, screen }, begin, { restart, exit }) {
  const resume = screen.kind === "debrief" ? t("debrief") : t("resume");
  const cover = illustrated() && about.cover && h("img", { src: assetUrl(about.cover.file), alt: "" });
  const words = h(
    "div",
    "title-words",
    h("p", "eyebrow", icon("pulse"), t("brand")),
    story("h1", FOCUS, about.title),
    h(
      "p",
      "tags",
      story("span", "tag", about.patient),
      tag(t("actCount", { count: about.acts })),
      tag(t("decisionCount", { count: about.decisions })),
    ),
    h("p", "lead", t("youAreTheDoctor")),
    about.content_note &&
      h("div", "content-note", h("h2", "", t("contentNote")), story("p", "", about.content_note)),
    h(
      "div",
      "buttons",
      button([step ? resume : t("begin"), icon("next")], begin, { class: "primary", "data-advance": true }),
      step && restart && button(t("restart"), restart),
      exit && link(exit, "button"),
    ),
    provenance(about),
  );
  return [h("div", "title", words, cover && h("div", "cover", cover))];
}
