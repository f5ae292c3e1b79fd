/** At most `length` characters of the text, ending in `...` if some were left out. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${sliceWhole(text, 0, length)}...`;
}

/** `slice` that never leaves half of a surrogate pair at either end. */
export function sliceWhole(text: string, start: number, end: number): string {
  return text.slice(start, end).replace(/^\p{Cs}|\p{Cs}$/gu, "");
}
