export { type BrowserPass, browserPass } from "./browser-pass.js";
export { type Call, jsonRoutes, type Routes, wholeNumber } from "./json-routes.js";
export { type ListenOptions, type LocalServer, listenGuarded, type RequestHandler, sendError } from "./listen.js";
export { openBrowser } from "./open-browser.js";
export { webApp } from "./web-app.js";
