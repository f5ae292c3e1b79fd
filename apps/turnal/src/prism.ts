// An entry of its own, so that no hook or other command loads the viewer's server.
export { startPrism } from "@turnal/prism";
