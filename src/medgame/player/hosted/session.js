import { t } from "#player/dom.js";

const PATIENCE_MS = 15_000;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 5000;
// What a proxy says while the server behind it restarts.
const UNREACHABLE = [502, 503, 504];

/**
 * Plays with the rules on a server. An action names the step that it follows, so it is safe to send again.
 * @implements {Session}
 */
export class HostedSession {
  /** @type {StringKey | null} */
  notice = null;
  onNotice = () => {};
  #hosting;
  #step = 0;
  /** @type {unknown} */
  #state = null;

  /** @param {Hosting} hosting */
  constructor(hosting) {
    this.#hosting = hosting;
    this.exit = hosting.exit;
    if (hosting.restarts) this.restart = () => this.#exchange(null);
  }

  current() {
    return this.#exchange(this.#state ? { step: this.#step, state: this.#state } : null);
  }

  /** @param {Action} action */
  act(action) {
    return this.#exchange({ step: this.#step, state: this.#state, action });
  }

  /** @param {object | null} move */
  async #exchange(move) {
    const { status, text } = await this.#persist(move);
    this.notice = null;
    // Signing in elsewhere outdates this page's token.
    if ([401, 403].includes(status))
      throw new Error(t("signedOut"), { cause: { label: t("signIn"), url: location.href.split("#")[0] } });
    if (status === 404) throw new Error(t("gone"), { cause: this.exit });
    if (status !== 200 && status !== 422) throw new Error(t("serverFault", { status }));
    const { view, moved_on, state, error } = /** @type {Reply} */ (JSON.parse(text));
    if (error) throw new Error(error);
    this.#step = view.step;
    this.#state = state;
    if (moved_on) this.notice = "movedOn";
    return view;
  }

  /** Sends until an answer has arrived whole. @param {object | null} move */
  async #persist(move) {
    const json = "application/json";
    const headers = { Accept: json, "Content-Type": json, "X-CSRFToken": this.#hosting.token };
    const post = move && { method: "POST", body: JSON.stringify(move) };
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const answer = await fetch(this.#hosting.url, { ...post, headers, signal })
        .then(async (response) => ({ status: response.status, text: await response.text() }))
        .catch(() => null);
      if (answer && !UNREACHABLE.includes(answer.status)) return answer;
      this.notice = "reconnecting";
      this.onNotice();
      // At random, so that a whole class does not come back in the same instant.
      await new Promise((resume) => setTimeout(resume, pause * (0.5 + Math.random() / 2)));
    }
  }
}
