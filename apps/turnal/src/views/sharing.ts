import type {
  BlockedTurn,
  Bundle,
  OutboxSummary,
  PromptMode,
  Publisher,
  RemoteListing,
  Sharing,
} from "@turnal/shared-history";
import { count, shortId, table, when } from "../terminal/format.js";
import { dim, type Line, styled } from "../terminal/output.js";
import { block } from "./turn-story.js";

export const MODE_EFFECTS: Record<PromptMode, string> = {
  redacted_text: "prompts, intents, replies, file names and branches leave, with secrets masked",
  omit: "prompts stay here; intents, replies, file names and branches leave, with secrets masked",
  metadata_only: "only times, agent, model, tool names, commit ids and counts leave",
};

export function labelled(rows: [name: string, text: string][]): Line[] {
  return table(rows.map(([name, text]) => [dim(name), text]));
}

/** A name is whatever its device says, so it never stands without the id. */
export function deviceName(name: string | null, device: string): string {
  return `${name ?? "unknown"} (${device.slice(0, 8)})`;
}

export function policyRows({ policy, address, key, policyHash, isApproved }: Sharing): [string, string][] {
  return [
    ["Remote", address + (policy.include_existing_history ? ", including what other remotes already have" : "")],
    ["Repository", policy.repo_id],
    ["Publisher", deviceName(policy.publisher, key.id)],
    ["Mode", `${policy.prompt_mode}: ${MODE_EFFECTS[policy.prompt_mode]}`],
    ["Policy", `${policyHash}, ${isApproved ? "approved" : "not approved"}`],
  ];
}

export function policyJson({ isEnabled, isApproved, address, key, policy, policyHash }: Sharing): object {
  return { enabled: isEnabled, approved: isApproved, remote: address, device: key.id, policy_hash: policyHash, policy };
}

export function outboxJson({ pending, blocked, heldBack }: OutboxSummary): object {
  return { pending: pending.length, blocked, held_back: heldBack };
}

export function withheldLines({ blocked, heldBack }: { blocked: BlockedTurn[]; heldBack: number }): Line[] {
  const held = `${count(heldBack, "turn")} published to another remote will not be copied, unless you run \`turnal share enable --include-existing-history\`.`;
  return [
    ...blocked.map(({ turn, reason }) => [styled("red", "blocked: "), `${turn} stays here, because ${reason}.`]),
    ...(heldBack > 0 ? [held] : []),
  ];
}

export function quarantineLines(publishers: Publisher[]): Line[] {
  return publishers.flatMap(({ name, device, quarantine }) =>
    quarantine
      ? [
          [styled("red", "quarantined: "), `${deviceName(name, device)}: ${quarantine.detail}.`],
          dim(
            `  Nothing new is taken from it until its ref is sound again. To start afresh: turnal share forget-device ${device.slice(0, 8)}`,
          ),
        ]
      : [],
  );
}

const joinCommands = ({ otherRepoIds }: RemoteListing): string[] =>
  otherRepoIds.map((id) => `turnal share enable --repo-id ${id}`);

export function listingJson(listing: RemoteListing): object {
  const { otherRepoIds, originalRefs, newerRefs } = listing;
  return {
    devices: listing.tips.size,
    other_repo_ids: otherRepoIds,
    original_refs: originalRefs,
    newer_refs: newerRefs,
  };
}

/** What else the remote holds. */
export function listingLines({ key, policy }: Sharing, listing: RemoteListing): Line[] {
  const { tips, otherRepoIds, originalRefs, newerRefs } = listing;
  const lines: Line[] = [];
  if (otherRepoIds.length > 0 && [...tips.keys()].every((device) => device === key.id)) {
    lines.push(
      styled("yellow", `No teammate publishes under this project's repository id, ${policy.repo_id}.`),
      "The remote has history under another id. If that is this project's, join it with:",
      ...joinCommands(listing).map((command) => `  ${command}`),
    );
  } else if (otherRepoIds.length > 0)
    lines.push(dim(`The remote also has history under ${count(otherRepoIds.length, "other repository id")}.`));
  if (originalRefs > 0)
    lines.push(
      dim(
        `Left alone: ${count(originalRefs, "ref")} of the original Go implementation, whose format this Turnal does not read.`,
      ),
    );
  if (newerRefs > 0)
    lines.push(
      styled("yellow", `Left alone: ${count(newerRefs, "ref")} in a newer format. Upgrade Turnal to read such refs.`),
    );
  return lines;
}

export function sourceOf({ commit, branch }: Bundle): string {
  return [commit && shortId(commit), branch].filter(Boolean).join(" ");
}

export function bundleLines(bundle: Bundle): Line[] {
  const { session, turn, agent, model, outcome, files = [], files_changed: changed, tools, prompt } = bundle;
  const fileLines = files.map(
    ({ status, path, additions, deletions }) =>
      `${status} ${path.replaceAll("\n", "\\n")}${additions === undefined ? "" : `  +${additions} -${deletions}`}`,
  );
  const rest =
    changed === undefined
      ? "not captured"
      : changed > files.length
        ? `${count(changed - files.length, "file")}, not named`
        : undefined;
  return [
    ...block(
      "turn",
      "dim",
      [`${session}:${turn}`, agent, model, when(bundle.started_at), outcome].filter(Boolean).join("  "),
    ),
    ...(bundle.commit ? block("commit", "dim", sourceOf(bundle)) : []),
    ...(prompt ? block("prompt", "bold", prompt) : []),
    ...(bundle.intents ?? []).flatMap((text) => block("intent", "cyan", text)),
    ...(tools.length > 0 ? block("tools", "dim", `${tools.join(", ")} (${count(bundle.tool_calls, "call")})`) : []),
    ...(bundle.replies ?? []).flatMap((text) => block("reply", "bold", text)),
    ...block("files", "dim", [...fileLines, ...(rest ? [rest] : [])].join("\n") || "no changes"),
    ...(bundle.truncated ? [styled("yellow", "Some text or list was too long to share whole.")] : []),
  ];
}
