export { type CodeBlock, codeBlocks, commandsIn } from "./code-blocks.js";
export { applyOperation, type FileOperation, fileOperations } from "./file-operations.js";
export { git, initGit } from "./git.js";
export { type FileMap, readTree, scratchDir, writeFiles } from "./scratch-files.js";
export { waitFor } from "./wait-for.js";
