import { INSTALL_SOURCE } from "./upgrade/installation.js";

declare const BUILD_VERSION: string;
declare const BUILD_COMMIT: string;

export type Channel = "stable" | "nightly";

export const BUILD_INFO = {
  version: BUILD_VERSION,
  channel: (BUILD_VERSION.includes("nightly") ? "nightly" : "stable") as Channel,
  commit: BUILD_COMMIT,
  install_source: INSTALL_SOURCE,
};
