export {
  applyJsonEdits,
  type JsonEdit,
  type JsonSettings,
  readJsonSettings,
  saveJsonSettings,
} from "./json-settings.js";
