// For programs that talk to an adapter: Turnal itself, and an adapter's tests.
export { AdapterRefusal, askEvents, askManifest, type Exchange } from "./protocol/client.js";
export { checkConformance, inProcessExchange, type Sample } from "./protocol/conformance.js";
export { executableExchange } from "./protocol/executable.js";
