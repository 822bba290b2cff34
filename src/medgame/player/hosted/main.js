import { App } from "#player/app.js";
import { embeddedJson } from "#player/dom.js";
import { HostedSession } from "#player/hosted/session.js";

new App(new HostedSession(/** @type {Hosting} */ (embeddedJson("hosting")))).start(document.body);
