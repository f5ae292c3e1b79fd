export { historyTools } from "./history-tools.js";
export { type Knowledge, lazyKnowledge } from "./knowledge.js";
export { stageTools } from "./stage-tools.js";
export { defineTool, type Tool, type ToolDefinition } from "./tool.js";
export { type HttpOptions, serveOverHttp, serveOverStdio } from "./transports.js";
