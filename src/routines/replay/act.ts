// A step that takes a recorded action.
import { clickElement } from '../../actions/click-element';
import { goToUrl } from '../../actions/go-to-url';
import { actionNamed, gestureOf } from '../../actions/registry';
import { wait } from '../../actions/wait';
import { notice } from '../../notice';
import { hashText } from '../../text';
import { hostOf } from '../../url';
import { describeStep } from '../describe-step';
import { complaintsIn, linesOf, showsAnyMarker } from '../evidence';
import { type ActionStep, stepTextOf } from '../procedure';
import { fillSql } from '../sql-literals';
import { inputEnteredBy } from '../table-inputs';
import { fill, showsTemplate } from '../template';
import type { Values } from '../variable';
import { preview } from './dry-run';
import { type Finding, findTargets } from './find-targets';
import type { PageWatcher } from './page-watcher';
import { actionStepAt, after, START } from './position';
import { decide, moveTo, type Progress, pauseFor, type Turn } from './turn';

export function goToStart(turn: Turn): Progress {
  const call = goToUrl.call({ url: turn.at.plan.procedure.startUrl });
  // Whatever the steps gave before the start page turned out stale is void.
  moveTo(turn, START);
  return decide(turn, turn.word(notice('routine_step_start')), call, { step: START });
}

export function pause(turn: Turn, seconds: number): Progress {
  return decide(turn, turn.word(notice('routine_step_wait')), wait.call({ seconds }));
}

/** The parameters that hold the step's texts. */
export function textParams({ action, text, find }: ActionStep, values: Values): Record<string, string> {
  const { param, is } = stepTextOf(action) ?? {};
  return {
    ...(param && text && { [param]: (is === 'sql' ? fillSql : fill)(text, values) }),
    ...(find && { find: fill(find, values) }),
  };
}

export async function act(turn: Turn, watcher: PageWatcher, step: ActionStep): Promise<Progress> {
  if (turn.at.plan.keptInputs?.includes(inputEnteredBy(step) ?? '')) return moveTo(turn, after(turn.at, turn.at.next));
  const finding = await findTargets(turn, watcher, step);
  if (finding.kind === 'stale_start') return goToStart(turn);
  if (finding.kind === 'notice')
    return decide(turn, turn.word(notice('routine_step_notice')), clickElement.call({ index: finding.closer.index }));
  if (finding.kind === 'blocker') return { halt: pauseFor(finding.blocker, turn) };
  if (finding.kind === 'mismatch') return { mismatch: finding };
  const isNeeded = finding.kind === 'found' && (step.checks === undefined || finding.target?.checked !== step.checks);
  if (!isNeeded) return moveTo(turn, after(turn.at, turn.at.next));
  // With an empty `find`, an edit would add its text at the end.
  if (step.find && !fill(step.find, turn.at.values)) return { mismatch: { problem: 'unparsed', detail: '' } };
  return (turn.at.dry && preview(turn, step, finding.target)) || take(turn, watcher, step, finding);
}

function take(
  turn: Turn,
  { page, content }: PageWatcher,
  step: ActionStep,
  { target, onto }: Extract<Finding, { kind: 'found' }>,
): Progress {
  const { plan, next, values, dry } = turn.at;
  const params = {
    ...step.params,
    ...(target && { [actionNamed(step.action)?.step?.targetParam ?? 'index']: target.index }),
    ...(onto && { to_index: onto.index }),
    ...(step.tab !== undefined && { page_id: turn.session.log.state.tabOrder[step.tab] ?? -1 }),
    ...textParams(step, values),
    ...(step.onNewLine && /[^\n…]$/.test(target?.value ?? '') && { text: `\n${fill(step.text ?? [], values)}` }),
  };
  // What the user allowed was this step on this site, and the answer to this question.
  const asked = gestureOf(step.action) === 'dialog' ? actionStepAt(turn.at, next - 1)?.expects.dialog : undefined;
  const isAsAllowed = asked
    ? showsTemplate(page.dialog?.message ?? '', asked, values)
    : !target || hostOf(target.frameUrl) === step.target?.site;
  const allowed = isAsAllowed && !dry ? plan.allowed.filter(({ key }) => key === step.id).map(({ code }) => code) : [];
  const writing = (step.expects.dialog && actionStepAt(turn.at, next + 1)) || step;
  const signs = [writing.expects, ...(writing.alsoExpects ?? [])].flatMap((expects) => expects.signs ?? []);
  const said = [...content.texts, ...(content.messages ?? []).map(({ text }) => text)];
  const before = {
    sign: showsAnyMarker(linesOf(content), signs, values),
    complaints: complaintsIn(content, undefined, values),
    hashes: writing.commits ? [...new Set(said.map(hashText))] : undefined,
  };
  return decide(
    turn,
    describeStep(step, turn.word, values),
    { name: step.action, params },
    {
      step: next,
      allowed,
      before,
      learnt: step.learnt,
      option:
        gestureOf(step.action) === 'select' && step.loose !== 'words' ? (step.loose ? 'loose' : 'exact') : undefined,
    },
  );
}
