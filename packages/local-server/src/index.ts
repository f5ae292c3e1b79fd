export { type ListenOptions, type LocalServer, listenGuarded, type RequestHandler, sendError } from "./listen.js";
