export { DATA_OPTION, type DataFlag, locateOptions, runProgram } from "./program.js";
export { serveCommand } from "./serve-command.js";
