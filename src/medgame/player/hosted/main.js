import { App } from "#player/app.js";
import { embeddedJson } from "#player/dom.js";
import { HostedSession } from "#player/hosted/session.js";

const hosting = /** @type {Hosting} */ (embeddedJson("hosting"));
if (hosting.all_media) Object.assign(document.documentElement.dataset, { pictures: "on", sound: "on" });
new App(new HostedSession(hosting)).start(document.body, hosting.at_once);
