import { Lexer } from 'marked';
import { collapseSpaces } from '../text';
import { actionLine, type Translate } from './action-line';
import type { RunEvent } from './events';
import { reasonLine } from './result-wording';
import { shownStatus } from './summary';
import type { Remark, RunView, StepView } from './view';

const FORMAT = 'tabhand-run';
const VERSION = 1;

/** The events are the whole run; the other fields save a reader from folding them. */
export function runToJson(view: RunView, events: RunEvent[]): string {
  const { runId, task, status, result, startedAt, usage, cost } = view;
  const run = { runId, task, status, result, startedAt: new Date(startedAt).toISOString(), usage, cost, events };
  return JSON.stringify({ format: FORMAT, version: VERSION, ...run }, null, 2);
}

export function runToMarkdown(view: RunView, t: Translate): string {
  const remarksAfter = (step: number): string[] =>
    view.remarks.filter(({ afterStep }) => afterStep === step).map((remark) => remarkText(remark, t));
  const tokens = t('panel_tokens', { count: view.usage.input + view.usage.output });
  const blocks = [
    `<!-- ${FORMAT} ${VERSION} -->`,
    `# ${plain(view.task)}`,
    [new Date(view.startedAt).toISOString(), t(`status_${shownStatus(view)}`), tokens].join(' · '),
    ...remarksAfter(0),
    ...view.steps.flatMap((step) => [...stepBlocks(step, t), ...remarksAfter(step.number)]),
    view.reason ? `> ${plain(t(view.reason.code, view.reason.params))}` : '',
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function stepBlocks({ number, nextGoal, page, actions }: StepView, t: Translate): string[] {
  const lines = actions.map((action) => {
    const mark = action.outcome === 'ok' ? '' : ` (${t(`action_outcome_${action.outcome}`)})`;
    return [`- ${plain(actionLine(action, t))}${mark}`, reasonLine(action, t)].filter(Boolean).join(' · ');
  });
  const heading = [t('panel_step', { number }), plain(nextGoal ?? '')].filter(Boolean).join(' · ');
  return [`## ${heading}`, `${t('panel_page')}: ${plain(page.url)}`, lines.join('\n')];
}

function remarkText(remark: Remark, t: Translate): string {
  if (remark.kind === 'user') return `**${t('panel_you')}:** ${plain(remark.text)}`;
  if (remark.kind === 'notice') return `> ${plain(t(remark.notice.code, remark.notice.params))}`;
  return `## ${t(remark.success ? 'panel_answer' : 'status_incomplete')}\n\n${withoutEmbeds(remark.text)}`;
}

/** Text that no Markdown viewer will take for markup. */
function plain(text: string): string {
  return collapseSpaces(text).replace(/[\\`*_[\]<>|~#&]/g, '\\$&');
}

/** An answer stays Markdown, but a viewer must not run its HTML or fetch its images. */
function withoutEmbeds(markdown: string): string {
  const defuse = (raw: string): string =>
    raw.replace(/\\.|<(?!https?:\/\/[^\s<>]*>)(?=[a-z!/?])|!(?=\[)/gi, (found) =>
      found.length === 1 ? `\\${found}` : found,
    );
  return Lexer.lex(markdown)
    .map(({ type, raw }) => (type === 'code' ? raw : defuse(raw)))
    .join('');
}
