import { stem } from "porter2";

const FUNCTION_WORDS = new Set(
  `a about actually after again all already also am an and another any anybody anyone anything anywhere are as at be
  because been before being between both but by can cannot could did do does doing each either else etc even ever every
  exactly for from get gets getting go goes going got had has have having he her here hers him his how i if in into is
  it its itself just let me might mine more most much my myself no nor not of on onto or other our ours please quite
  really shall she should so some somebody someone something somewhere such than that the their theirs them then there
  these they thing things this those though through to too up upon us very via was we were what whatever when whenever
  where whether which while who whom whose why will with would you your yours`.split(/\s+/),
);

// Forms that suffix stripping cannot reach, each after its base form.
const IRREGULAR = new Map(
  `add added adding|analysis analyses|begin began begun|break broke broken|bring brought|build built|buy bought
  |catch caught|child children|choose chose chosen choice|come came|decide decision decisions|die died dying dead
  |draw drew drawn|expire expiry|fail failure failures|fall fell fallen|feed fed|find found|forbid forbidden
  |forget forgot forgotten|freeze froze frozen|give gave given|grow grew grown growth|hang hung|hide hid hidden
  |hold held|index indices|keep kept|know knew known|lose lost loss|make made|mean meant|overwrite overwrote overwritten
  |pay paid|person people|rebuild rebuilt|recover recovery|deliver delivery|retain retention|rewrite rewrote rewritten
  |run ran|say said|see saw seen|sell sold|send sent|show shown|sleep slept asleep|speak spoke spoken|spend spent
  |steal stole stolen|store storage|take took taken|tell told|think thought|throw threw thrown|verify verification
  |wake woke woken awake|win won|write wrote written|erase erasure|license licence licences|slow slower slowest slowly
  |fast faster fastest|large larger largest|big bigger biggest|old older oldest|new newer newest|small smaller smallest
  |cheap cheaper cheapest|high higher highest|low lower lowest|long longer longest`
    .split("|")
    .flatMap((row) => {
      const [base = "", ...forms] = row.trim().split(" ");
      return forms.map((form) => [form, base] as const);
    }),
);

export function isFunctionWord(word: string): boolean {
  return FUNCTION_WORDS.has(word) || word.endsWith("n't");
}

/** The stem of a lower-case word. British and American spellings share one. */
export function stemOf(word: string): string {
  if (!/^[a-z]{3,40}$/.test(word)) return word;
  const base = IRREGULAR.get(word) ?? word;
  return stem(base.replace(/(?<=.{3}[iy])s(?=(?:e|e[drs]|ing|ations?)$)/, "z").replace(/(?<=.{3})our(?=s?$)/, "or"));
}
