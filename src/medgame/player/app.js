import { chartPanel } from "#player/chart/panel.js";
import { openLog, openSettings } from "#player/dialogs.js";
import { announcer, h, link, setStoryLanguage, t } from "#player/dom.js";
import { Header } from "#player/header.js";
import { lineOf, screenFor, voiceOf } from "#player/screens/screens.js";
import { titleScreen } from "#player/screens/title.js";
import { change, setting } from "#player/settings.js";
import { speak } from "#player/sound.js";
import { StageView } from "#player/stage.js";

const DOUBLE_CLICK_MS = 500;
const CONTROLS = "a, button, input, summary, video, dialog";

/** Shows views and sends actions. It knows the rules only through its session. */
export class App {
  #session;
  /** @type {View | null} */
  #view = null;
  #shownAt = 0;
  #stage = new StageView();
  #panel = h("div", "panel");
  #main = h("main", "", this.#stage.element, this.#panel);
  #chart = h("aside", { class: "chart", "aria-label": t("chart"), tabindex: 0 });
  #notice = h("p", { class: "notice", role: "alert" });
  #header = new Header({
    chart: () => this.#showChart(!this.#root.classList.contains("charting")),
    log: () => openLog(this.#view?.log ?? []),
    sound: () => this.#toggleSound(),
    settings: () =>
      openSettings(
        () => this.#view && this.#dress(this.#view),
        () => this.#title(),
        this.#ways().exit,
      ),
  });
  #root = h("div", "app", this.#header.element, this.#notice, this.#main, this.#chart, announcer);

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.onNotice = () => this.#showNotice();
  }

  /**
   * @param {HTMLElement} parent
   * @param {boolean} atOnce Pass the title screen.
   */
  async start(parent, atOnce = false) {
    // Until the first view arrives, nothing shows but a notice.
    this.#root.dataset.screen = "title";
    parent.append(this.#root);
    addEventListener("keydown", (event) => this.#key(event));
    this.#main.addEventListener("click", (event) => this.#dropSecondClick(event), { capture: true });
    this.#main.addEventListener("click", ({ target }) => {
      const reading = !getSelection()?.isCollapsed || this.#view?.screen.kind !== "line";
      if (!reading && target instanceof Element && !target.closest(CONTROLS)) this.#advance();
    });
    await (atOnce ? this.#send(() => this.#session.current()) : this.#title());
  }

  #title() {
    return this.#send(
      () => this.#session.current(),
      (view) => this.#showTitle(view),
    );
  }

  /** @param {View} view */
  #showTitle(view) {
    setStoryLanguage(view.about.language);
    this.#view = null;
    speak(null);
    this.#present(
      "title",
      titleScreen(view, () => this.#show(view), this.#ways()),
    );
  }

  /** @returns {Ways} */
  #ways() {
    const restart = this.#session.restart?.bind(this.#session);
    return { restart: restart && (() => this.#send(restart)), exit: this.#session.exit };
  }

  /**
   * One request at a time, so that a double click answers once.
   * @param {() => Promise<View>} request
   * @param {(view: View) => void} show
   */
  async #send(request, show = (view) => this.#show(view)) {
    if (this.#main.hasAttribute("aria-busy")) return;
    this.#main.setAttribute("aria-busy", "true");
    try {
      show(await request());
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      const remedy = error instanceof Error && /** @type {Link | undefined} */ (error.cause);
      this.#notice.replaceChildren(t("failed", { reason }), ...(remedy ? [" ", link(remedy)] : []));
    } finally {
      this.#main.removeAttribute("aria-busy");
    }
  }

  /** @param {View} view */
  #show(view) {
    const before = this.#view;
    setStoryLanguage(view.about.language);
    this.#view = view;
    this.#dress(view);
    if (
      !before ||
      view.chart.fresh.length ||
      before.chart.fresh.length ||
      view.screen.kind === "noted" ||
      !view.step
    ) {
      this.#chart.replaceChildren(...chartPanel(view, () => this.#showChart(false)));
    }
    const act = (/** @type {Action} */ action) => this.#send(() => this.#session.act(action));
    this.#present(view.screen.kind, screenFor(view, before, act, this.#ways()));
    this.#revealFresh();
    speak(voiceOf(view));
  }

  /** All that a setting changes. The panel is left alone, so that a half-made answer survives. @param {View} view */
  #dress(view) {
    this.#header.show(view);
    this.#stage.show(view, lineOf(view));
  }

  /**
   * @param {string} kind
   * @param {HTMLElement[]} content
   */
  #present(kind, content) {
    this.#showNotice();
    this.#shownAt = performance.now();
    this.#root.dataset.screen = kind;
    this.#root.classList.remove("charting");
    this.#header.chart.setAttribute("aria-expanded", "false");
    this.#panel.replaceChildren(...content);
    this.#main.scrollTop = 0;
    /** @type {HTMLElement | null} */ (this.#panel.querySelector("[data-focus]"))?.focus();
  }

  #showNotice() {
    const notice = this.#session.notice ? t(this.#session.notice) : "";
    if (this.#notice.textContent !== notice) this.#notice.textContent = notice;
  }

  /** Scrolls the chart alone: `scrollIntoView` would also move where the Tab key starts from. */
  #revealFresh() {
    const fresh = this.#chart.querySelector(".fresh")?.getBoundingClientRect();
    const frame = this.#chart.getBoundingClientRect();
    if (fresh && (fresh.top < frame.top || fresh.bottom > frame.bottom)) {
      this.#chart.scrollBy({ top: fresh.top - frame.top - frame.height / 3 });
    }
  }

  /** On a narrow screen the chart takes the story's place. @param {boolean} open */
  #showChart(open) {
    this.#root.classList.toggle("charting", open);
    this.#header.chart.setAttribute("aria-expanded", String(open));
    (open ? this.#chart : this.#header.chart).focus();
  }

  #toggleSound() {
    change("sound", setting("sound") === "on" ? "off" : "on");
    for (const video of this.#panel.querySelectorAll("video")) video.muted = setting("sound") === "off";
    if (!this.#view) return;
    this.#header.show(this.#view);
    speak(voiceOf(this.#view));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, target } = event;
    if (key === "Escape" && this.#chart.contains(document.activeElement) && this.#header.chart.offsetParent)
      this.#showChart(false);
    if (!(target instanceof Element) || event.altKey || event.ctrlKey || event.metaKey) return;
    const onward = target.matches("[data-advance]");
    if (target.closest(`${CONTROLS}, aside`) && !onward) return;
    if (!["Enter", " ", "ArrowRight"].includes(key) || !this.#panel.querySelector("[data-advance]")) return;
    event.preventDefault();
    // A held key runs through dialogue, but must not run past feedback.
    if (!event.repeat || this.#view?.screen.kind === "line") this.#advance();
  }

  /** The rest of a double click must not press what has just appeared beneath it. @param {MouseEvent} event */
  #dropSecondClick(event) {
    if (
      event.detail < 2 ||
      this.#view?.screen.kind === "line" ||
      event.timeStamp - this.#shownAt > DOUBLE_CLICK_MS
    )
      return;
    event.preventDefault();
    event.stopPropagation();
  }

  #advance() {
    /** @type {HTMLElement | null} */ (this.#panel.querySelector("[data-advance]"))?.click();
  }
}
