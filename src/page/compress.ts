// The passes between what the frames saw and what the model reads.
import { truncate } from '../text';
import { renderLine } from './render';
import type { ControlLine, FittedLines, Line } from './snapshot';

export const MAP_BUDGET = 12_000;
/** A small map can afford what lies just off screen, which often saves a step of scrolling. */
const ROOM_FOR_NEAR = 2000;
const LINES_TO_A_BUTTON = 6;
const TEXT_LIMITS = [1500, 400, 120];

/** In characters of the page map. */
export function sizeOf(lines: Line[]): number {
  return lines.reduce((sum, line) => sum + renderLine(line).length + 1, 0);
}

function dropSeparators<Kept extends Line>(lines: Kept[]): Kept[] {
  return lines.filter(
    (line) => line.kind !== 'text' || line.preformatted || !/^[\s\u200b,.;:|·•»›()[\]/]*$/.test(line.text),
  );
}

/** A label that is already its field's name. */
function dropEchoedLabels<Kept extends Line>(lines: Kept[]): Kept[] {
  const bare = (text: string): string => text.replace(/[\s:：*]+$/, '');
  const names = (at: number, text: string): boolean => {
    const line = lines[at];
    return line?.kind === 'control' && isNamedByLabel(line.tag, line.states.role) && bare(line.text) === text;
  };
  return lines.filter((line, at) => {
    const { kind, text, depth } = line;
    // A component's label listens only to pass the focus on.
    if (line.kind === 'control' && line.tag === 'label') return !names(at + 1, bare(text)) || names(at - 1, bare(text));
    if (kind !== 'text' || !(names(at + 1, bare(text)) || names(at - 1, bare(text)))) return true;
    // The first line of a row holds the row together, unless the field can take its place.
    const next = lines[at + 1];
    if (next && next.depth > depth && names(at + 1, bare(text))) next.depth = depth;
    return false;
  });
}

function isNamedByLabel(tag: string, role: string | true | undefined): boolean {
  return (
    /^(input|select|textarea)$/.test(tag) || /^(checkbox|radio|switch|combobox|textbox|slider)$/.test(String(role))
  );
}

function isFilledIn({ tag, states }: ControlLine): boolean {
  return /^(input|select|textarea)$/.test(tag) || states.contenteditable === true;
}

function dropNearIfLarge<Kept extends Line>(lines: Kept[]): Kept[] {
  if (sizeOf(lines) <= ROOM_FOR_NEAR) return lines;
  // The button of a form that is on screen is often just under the fold.
  const lastField = lines.findLastIndex((line) => line.kind === 'control' && !line.near && isFilledIn(line));
  const next = lastField < 0 ? [] : lines.slice(lastField, lastField + LINES_TO_A_BUTTON);
  const button = next.findIndex(
    (line) => line.kind === 'control' && (line.tag === 'button' || line.states.type === 'submit'),
  );
  const spared = new Set(next.slice(0, button + 1));
  return lines.filter((line) => !line.near || spared.has(line));
}

function shortenTexts<Kept extends Line>(lines: Kept[], budget: number): Kept[] {
  let shortened = lines;
  for (const limit of TEXT_LIMITS) {
    if (sizeOf(shortened) <= budget) break;
    shortened = shortened.map((line) => (line.kind === 'text' ? { ...line, text: truncate(line.text, limit) } : line));
  }
  return shortened;
}

/** Keeps the start of the page, after serving dialogs and bars up to half of the room. */
function cutToBudget<Kept extends Line>(lines: Kept[], budget: number): Kept[] {
  if (sizeOf(lines) <= budget) return lines;
  const kept = new Set<Line>();
  let used = 0;
  const fill = (candidates: Line[], limit: number): void => {
    for (const line of candidates) {
      if (kept.has(line)) continue;
      if (used + sizeOf([line]) > limit) return;
      used += sizeOf([line]);
      kept.add(line);
    }
  };
  fill(
    lines.filter(({ floating }) => floating),
    budget / 2,
  );
  fill(lines, budget);
  return lines.filter((line) => kept.has(line));
}

export function fitBudget<Kept extends Line>(lines: Kept[], budget = MAP_BUDGET): FittedLines<Kept> {
  const shortened = shortenTexts(lines, budget);
  const kept = cutToBudget(shortened, budget);
  const count = (list: Line[], kind: Line['kind']): number => list.filter((line) => line.kind === kind).length;
  return {
    lines: kept,
    leftOut: {
      controls: count(lines, 'control') - count(kept, 'control'),
      texts: count(lines, 'text') - count(kept, 'text'),
      shortened: shortened !== lines,
    },
  };
}

export function compress<Kept extends Line>(lines: Kept[]): FittedLines<Kept> {
  return fitBudget(dropNearIfLarge(dropEchoedLabels(dropSeparators(lines))));
}
