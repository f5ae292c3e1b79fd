import { searchTerms } from "@turritopsis/text-analysis";

// In a store of twenty Stages, an everyday word is often as rare as a technical one. It still says less.

/** Words that shape a question more than they name its subject. */
const FRAMING = `use work make need want know way happen mean handle take put come look see say tell keep give find help
  like one right main good best safe possible able back out off over down now new still long many often people kind part
  end turn explain describe supposed correct properly current currently must around without only own first last sure ok
  okay show seem let ask think 处理 需要 应该 情况 时候 东西 知道 现在 一下 进行 使用`;

const EVERYDAY = `time day week month year today hour minute later early soon same different two three few less enough
  number user customer person team project product system app code data change add run start stop set try call move leave
  bad wrong real whole full half big small high low old certain exact nearly always never sometimes once instead place
  point case reason problem issue result expect request feature service file version line value option follow hold bring feel read open close next fast middle else live check
  用户 系统 项目 数据 问题 功能 客户`;

let weights: Map<string, number> | undefined;

/** How much a term says about a question's subject, from 0 to 1. */
export function informativeness(term: string): number {
  weights ??= new Map([
    ...searchTerms(EVERYDAY).map((word) => [word, 0.7] as const),
    ...searchTerms(FRAMING).map((word) => [word, 0.35] as const),
  ]);
  return weights.get(term) ?? 1;
}
