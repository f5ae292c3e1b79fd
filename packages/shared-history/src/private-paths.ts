const PATH_MASK = "[path]";

const SEGMENT = "[^\\s/\\\\\"'`<>|:;,()[\\]{}*?]+";
/** A folder's name may hold spaces, as in "Application Support" or "Files (x86)", if the path goes on after it. */
const FOLDER = `${SEGMENT}(?:\\\\ ${SEGMENT}|(?<![.!]) \\p{Lu}[\\p{L}\\p{N}.-]{0,40}| \\(\\w{1,20}\\)){0,3}`;
const STARTS_PATH = "(?:(?<![\\p{L}\\p{N}_./\\\\~)\\]}*@%$<-])|(?<=\\s-[IL]|\\\\[nt]|\\*\\*))";
const ENDS_NAME = "(?![\\p{L}\\p{N}_-]|\\.[\\p{L}\\p{N}])";
const DRIVE_OR_HOME = "file:/{2,3}|[A-Za-z]:[\\\\/]{1,2}|\\\\\\\\|~[\\w.-]{0,32}/";
const ABSOLUTE = new RegExp(
  `${STARTS_PATH}(?:(?:${DRIVE_OR_HOME})(?:[A-Za-z]:/)?|/(?=${FOLDER}/[^\\s/]))(?:${FOLDER}[\\\\/]{1,2}){0,200}(?:${SEGMENT})?`,
  "gu",
);
const QUOTED = /(["'`])(?:\/[^\s/"'`]+\/|[A-Za-z]:[\\/]|~\/)[^\n"'`]{1,400}\1/g;
/** Stands for a known folder until the last step masks it with the rest of its path. */
const SOME_FOLDER = "~/x";

/** A pattern for a path, with either kind of slash and with its spaces escaped or not. */
function spellingsOf(path: string): string {
  const names = path.split(/[\\/]/).map((name) => name.replace(/[$()*+.?[\]^{|}]/g, "\\$&"));
  return names.join("[\\\\/]{1,2}").replaceAll(" ", "(?:\\\\? |%20)");
}

/** Makes paths in the workspace relative, and masks every other absolute path. `/tmp` or `/clear` alone tell nothing, and stay. */
export function pathScrubber(root: string, home: string): (text: string) => string {
  const roots = [root, ...(root.startsWith(`${home}/`) ? [`~${root.slice(home.length)}`] : [])].map(spellingsOf);
  const inWorkspace = new RegExp(
    `${STARTS_PATH}(?:file://)?(?:${roots.join("|")})${ENDS_NAME}([\\\\/]{0,2})(${SEGMENT})?`,
    "gu",
  );
  // The home folder's name may hold any character, and usually tells who the user is.
  const homeFolder = new RegExp(`${STARTS_PATH}${spellingsOf(home)}${ENDS_NAME}`, "gu");
  const relative = (_: string, slash: string, first = ""): string => {
    if (first === "..") return `${SOME_FOLDER}/..`;
    return slash && first ? first : `.${first}`;
  };
  return (text) =>
    text
      .replace(inWorkspace, relative)
      .replace(QUOTED, `$1${PATH_MASK}$1`)
      .replace(homeFolder, home.length > 1 ? SOME_FOLDER : "$&")
      .replace(ABSOLUTE, (path) => PATH_MASK + (path.match(/[.!]{1,3}$/)?.[0] ?? ""));
}
