export { configStamp, type LoadedConfig, loadConfig, rememberConfig, requireConfig } from "./config.js";
export { AGENT_CHOICES, type Config, DEFAULT_CONFIG, type VerifyCheck } from "./config-schema.js";
export { addGitignoreLines, removeGitignoreLines } from "./gitignore-lines.js";
export type { StoreIdentity } from "./identity.js";
export { type Layout, layoutOf, STORE_FOLDER } from "./layout.js";
export { forgetProject, listProjects, type RegisteredProject, registerProject } from "./registry.js";
export { type UserFolders, userFolders } from "./user-folders.js";
export {
  createWorkspace,
  findRoot,
  openWorkspace,
  requireUsableRoot,
  restoreStoreFiles,
  setInstalledAgents,
  type Workspace,
} from "./workspace.js";
