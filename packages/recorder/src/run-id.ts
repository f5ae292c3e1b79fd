import { randomBytes } from "node:crypto";

/** What TURNAL_RUN_ID must look like. Any other value is ignored. */
export const RUN_ID = /^run_[0-9a-f]{1,64}$/;

export const newRunId = (): string => `run_${randomBytes(16).toString("hex")}`;
