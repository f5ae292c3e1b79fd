export const PATH_MASK = "[path]";

const SEGMENT = "[^\\s/\\\\\"'`<>|:;,()[\\]{}*?]+";
/** A folder's name may hold spaces, as in "Application Support", if the path goes on after it. */
const FOLDER = `${SEGMENT}(?:(?:\\\\ | (?=[\\p{Lu}(]))[^\\s/\\\\"'\`<>|:;,]{1,40}){0,3}`;
const STARTS_PATH = "(?<![\\p{L}\\p{N}_./\\\\~)\\]}*@%$<-])|(?<=\\s-[IL]|\\\\[nt]|\\*\\*)";
const DRIVE_OR_HOME = "file:/{2,3}|[A-Za-z]:[\\\\/]{1,2}|\\\\\\\\|~[\\w.-]{0,32}/";
const ABSOLUTE = new RegExp(
  `(?:${STARTS_PATH})(?:(?:${DRIVE_OR_HOME})(?:[A-Za-z]:/)?|/(?=${FOLDER}/[^\\s/]))(?:${FOLDER}[\\\\/]{1,2}){0,200}(?:${SEGMENT})?`,
  "gu",
);
const QUOTED = /(["'`])(?:\/[^\s/"'`]+\/|[A-Za-z]:[\\/]|~\/)[^\n"'`]{1,400}\1/g;

/** Makes paths in the workspace relative, and masks every other absolute path. `/tmp` or `/clear` alone tell nothing, and stay. */
export function pathScrubber(root: string, home: string): (text: string) => string {
  const spelled = (path: string): string =>
    path
      .split(/[\\/]/)
      .map((name) => name.replace(/[$()*+.?[\]^{|}]/g, "\\$&").replaceAll(" ", "(?:\\\\? |%20)"))
      .join("[\\\\/]{1,2}");
  const roots = [root, ...(root.startsWith(`${home}/`) ? [`~${root.slice(home.length)}`] : [])].map(spelled).join("|");
  const ends = "(?![\\p{L}\\p{N}_-]|\\.[\\p{L}\\p{N}])";
  const inWorkspace = new RegExp(
    `(?:${STARTS_PATH})(?:file://)?(?:${roots})(?:([\\\\/]{1,2})(?!\\.\\.)(?=[^\\s"'\`])|[\\\\/]?(?![\\\\/.]*\\.\\.)${ends})`,
    "gu",
  );
  // The home folder holds the user's name, so it is masked even where the rules above see no path.
  const inHome = new RegExp(`${spelled(home)}${ends}(?:[\\\\/]${SEGMENT})*`, "gu");
  return (text) =>
    text
      .replace(inWorkspace, (_, slash: string | undefined) => (slash ? "" : "."))
      .replace(QUOTED, `$1${PATH_MASK}$1`)
      .replace(inHome, home.length > 1 ? "~/x" : "$&")
      .replace(ABSOLUTE, (path) => PATH_MASK + (path.match(/[.!]{1,3}$/)?.[0] ?? ""));
}
