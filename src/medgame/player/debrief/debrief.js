import { lessons } from "#player/debrief/lessons.js";
import { confidence, missed, movement, path } from "#player/debrief/reasoning.js";
import { report } from "#player/debrief/report.js";
import { button, FOCUS, h, link, story, svg, t } from "#player/dom.js";
import { provenance } from "#player/screens/title.js";

/**
 * @param {Ending} ending
 * @param {View} view
 * @param {Ways} ways
 */
export function debriefScreen(ending, { percent, about }, { restart, exit }) {
  const real = ending.decisions.filter((decision) => !decision.rescue);
  /** @type {[StringKey, import("#player/dom.js").Child[]][]} */
  const parts = [
    ["path", path(ending.decisions)],
    ["missed", missed(real, ending.sources)],
    ["movement", movement(real)],
    ["confidence", confidence(real)],
    ["lessons", lessons(ending.notes)],
    ["report", report(ending)],
  ];
  const sections = parts
    .filter(([, content]) => content.some(Boolean))
    .map(([name, content]) => {
      const title = h("h2", { id: name, tabindex: -1 }, t(name));
      const go = () => {
        title.scrollIntoView();
        title.focus();
      };
      return {
        link: button(t(name), go, { class: "chip" }),
        body: h("section", { class: `card ${name}`, "aria-labelledby": name }, title, content),
      };
    });
  const buttons = h(
    "div",
    "buttons",
    exit && link(exit, restart ? "button" : "button primary"),
    restart && button(t("playAgain"), restart, { class: "primary" }),
    button(t("print"), () => print()),
  );
  const summary = h(
    "div",
    "summary",
    h("h2", { ...FOCUS, class: "eyebrow" }, t("debrief")),
    h("p", "diagnosis", h("span", "spoken", `${t("theDiagnosis")}: `), story("span", "", ending.diagnosis)),
    ending.died && h("p", "content-note", t("died")),
    buttons,
  );
  return h(
    "div",
    "debrief",
    h(
      "section",
      "hero",
      summary,
      h("div", "scores", ring(percent), topics(real)),
      ending.notes.summary && story("p", "recap", ending.notes.summary),
    ),
    h(
      "nav",
      { class: "chips", "aria-label": t("debrief") },
      sections.map(({ link }) => link),
    ),
    sections.map(({ body }) => body),
    provenance(about),
  );
}

/** @param {number} percent */
function ring(percent) {
  const circle = { cx: 50, cy: 50, r: 44, pathLength: 100 };
  const arc = percent && svg("circle", { ...circle, "stroke-dasharray": `${percent} 100` });
  const drawing = svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, svg("circle", circle), arc);
  return h("p", "ring", drawing, h("span", "", t("yourScore")), " ", h("b", "", t("percent", { percent })));
}

/** @param {Feedback[]} decisions */
function topics(decisions) {
  const scored = decisions.filter((decision) => decision.scored);
  const rows = [...new Set(scored.map(({ topic }) => topic))].map((topic) => {
    const scores = scored.filter((decision) => decision.topic === topic).map(({ score }) => score);
    const percent = Math.round((100 * scores.reduce((a, b) => a + b)) / scores.length);
    const bar = h("i");
    bar.style.width = `${percent}%`;
    return h(
      "li",
      "",
      h("span", "", t(`topic.${topic}`)),
      " ",
      h("b", "", t("percent", { percent })),
      h("span", "meter", bar),
    );
  });
  return h("ul", { class: "topics", "aria-label": t("byTopic") }, rows);
}
