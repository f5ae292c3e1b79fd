export {
  applyJsonEdits,
  type JsonEdit,
  type JsonSettings,
  readJsonSettings,
  saveJsonSettings,
} from "./json-settings.js";
export { readTomlSettings, removeTomlValues } from "./toml-settings.js";
