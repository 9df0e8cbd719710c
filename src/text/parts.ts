/** Cuts at line ends where it can. The parts joined are the whole text. `fitting` says how much of the rest a part holds. */
export function splitAtLines(text: string, fitting: (rest: string) => number): string[] {
  const parts: string[] = [];
  for (let rest = text; rest; ) {
    const most = rest.slice(0, Math.max(1, fitting(rest)));
    const lineEnd = most.lastIndexOf('\n') + 1;
    const part = most.length < rest.length && lineEnd > most.length / 2 ? most.slice(0, lineEnd) : most;
    parts.push(part);
    rest = rest.slice(part.length);
  }
  return parts;
}
