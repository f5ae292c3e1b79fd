import { BUILD_INFO } from "../build-info.js";
import { command, JSON_FLAG } from "../command.js";
import { report } from "../terminal/output.js";

export const version = command({
  flags: JSON_FLAG,
  examples: [["turnal version --json", "Print the version, channel, commit and install source"]],
  run(args) {
    const { version, channel, install_source } = BUILD_INFO;
    report(args, BUILD_INFO, [`turnal ${version} (${channel}, from ${install_source})`]);
  },
});
