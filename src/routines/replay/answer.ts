import { notice } from '../../notice';
import { collapseSpaces } from '../../text';
import { differenceOf } from '../../text/difference';
import { actionSteps } from '../program';
import { nameOfStep, type Turn } from './turn';

/** A page's text must not pass for a link or for emphasis. An answer shows other marks as they are. */
function plain(text: string): string {
  return collapseSpaces(text).replace(/[*~`[]/g, '\\$&');
}

function previewTable({ at, word }: Turn): string {
  const heads = (['field', 'old', 'new'] as const).map((name) => word(notice(`routine_dry_${name}`)));
  const rows = at.previews.map(({ field, old, entered }) =>
    [field, ...Object.values(differenceOf(old, entered))].map(plain),
  );
  return rows.length
    ? [heads, heads.map(() => '---'), ...rows]
        .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
        .join('\n')
    : '';
}

function outputLines(outputs: Record<string, string>): string[] {
  return Object.entries(outputs).map(([name, value]) => {
    const lines = value.split('\n').map(plain);
    return `${plain(name)}: ${lines.length > 1 ? lines.map((line) => `\n- ${line}`).join('') : lines[0]}`;
  });
}

/** Says only what this run has checked. The recorded answer is never shown again. */
export function answerOf(turn: Turn): string {
  const { at, word, session } = turn;
  const outputs = outputLines(session.log.state.summary.outputs ?? {});
  const name = plain(at.plan.name);
  if (at.dry) {
    const { number, step } = nameOfStep(turn);
    const ending = at.steps[at.next]
      ? notice('routine_dry_stopped', { number, step: plain(step) })
      : notice('routine_dry_ended');
    return [word(ending), previewTable(turn), ...outputs].filter(Boolean).join('\n\n');
  }
  const isUnchanged = at.commits === 0 && actionSteps(at.plan.procedure.steps).some(({ commits }) => commits);
  if (outputs.length && !isUnchanged && !at.commits) return outputs.join('\n\n');
  return [word(notice(isUnchanged ? 'routine_finished_unchanged' : 'routine_finished', { name })), ...outputs].join(
    '\n\n',
  );
}
