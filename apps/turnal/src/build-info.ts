declare const BUILD_VERSION: string;
declare const BUILD_COMMIT: string;

export const BUILD_INFO = {
  version: BUILD_VERSION,
  channel: BUILD_VERSION.includes("nightly") ? "nightly" : "stable",
  commit: BUILD_COMMIT,
  install_source: __filename.includes("node_modules") ? "npm" : "source",
};
