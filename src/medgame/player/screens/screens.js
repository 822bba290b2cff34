import { debriefScreen } from "#player/debrief/debrief.js";
import { actCard, notedCard, playsClip, turnCard } from "#player/screens/cards.js";
import { dialogue, lineScreen } from "#player/screens/dialogue.js";
import { enquiryScreen } from "#player/screens/enquiry.js";
import { feedbackScreen } from "#player/screens/feedback.js";
import { questionScreen } from "#player/screens/question.js";

/** The line that is being heard, if any. @param {View} view */
export function lineOf({ screen }) {
  if (screen.kind === "line") return screen;
  if (screen.kind === "enquiry" && screen.answers.length) return screen.answers.at(-1)?.reply ?? screen.line;
  return "line" in screen ? screen.line : null;
}

/** @param {View} view */
export function voiceOf({ screen }) {
  if (screen.kind === "act") return playsClip(screen) ? null : screen.voice;
  if (screen.kind === "enquiry") return screen.answers.at(-1)?.reply?.voice;
  return screen.kind === "line" ? screen.voice : null;
}

/**
 * @param {View} view
 * @param {View | null} before
 * @param {Act} act
 * @param {Ways} ways
 * @returns {HTMLElement[]}
 */
export function screenFor(view, before, act, ways) {
  const { screen } = view;
  const line = lineOf(view);
  const heard = line ? [dialogue(line)] : [];
  switch (screen.kind) {
    case "act":
      return [actCard(screen, view.about, act)];
    case "line":
      return [lineScreen(screen, view.chart.fresh.length, act)];
    case "detour":
    case "rewind":
      return [turnCard(screen, act)];
    case "noted":
      return [notedCard(screen, act)];
    case "feedback":
      return [feedbackScreen(screen, act)];
    case "debrief":
      return [debriefScreen(screen, view, ways)];
    case "enquiry":
      return [
        ...heard,
        enquiryScreen(screen, before?.screen.kind === "enquiry" ? before.screen.answers.length : null, act),
      ];
    default:
      return [...heard, questionScreen(screen, act)];
  }
}
