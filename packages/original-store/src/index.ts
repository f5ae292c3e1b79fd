export { type Conversion, type ConvertOptions, convertStore, isOriginalStore } from "./convert.js";
export { needsUpgrade, oldStoreIn, type Upgrade, upgradeInPlace } from "./upgrade.js";
