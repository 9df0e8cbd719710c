// What a step's one line leaves out.
import { extractContent } from '../actions/extract-content';
import { type MessageKey, type Notice, notice } from '../notice';
import { describePart, describeWhole, type Wording } from './describe-step';
import { type ActionStep, type Expectation, isActionStep, type Step } from './procedure';
import { outline } from './template';

export function usesModel(step: Step): boolean {
  return step.kind === 'ask' || (step.kind === 'act' && step.action === extractContent.name);
}

function evidenceIn({ signs = [], proof, navigates, downloads, opensTab }: Expectation, word: Wording): string {
  const texts = signs.map((sign) => word(notice('routine_control', { name: outline(sign) })));
  const kinds: [unknown, Notice][] = [
    [proof?.requests.length, notice('routine_success_request')],
    [proof?.gone, notice('routine_success_gone')],
    [navigates && !proof?.gone, notice('routine_success_page')],
    [opensTab, notice('routine_success_tab')],
    [downloads, notice('routine_success_download')],
    [texts.length, notice('routine_success_words', { words: texts.join(' / ') })],
  ];
  return kinds.flatMap(([holds, said]) => (holds ? word(said) : [])).join(word(notice('routine_list_separator')));
}

function actionNotes(step: ActionStep, word: Wording, inFull: boolean): string[] {
  const say = (code: MessageKey, params?: Notice['params']): string => word(notice(code, params));
  const line = describeWhole(step, word);
  const isJudged = step.kind === 'ask';
  const text = outline(step.text ?? []);
  const evidence = [step.expects, ...(step.alsoExpects ?? [])]
    .map((expects) => evidenceIn(expects, word))
    .filter(Boolean);
  const settings = Object.entries(step.params).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  const notes = [
    step.optional && say(isJudged ? 'routine_if_model' : 'routine_if_needed'),
    !line.includes(text) && say(isJudged ? 'routine_note_recorded' : 'routine_note_text', { text }),
    step.commits && (isJudged || !evidence.length) && say('routine_writes'),
    ...(step.commits && !isJudged ? evidence : []).map((signs, at) =>
      say(at === 0 ? 'routine_success' : 'routine_success_also', { evidence: signs }),
    ),
    inFull && step.expects.dialog && say('routine_note_dialog', { text: outline(step.expects.dialog) }),
    inFull && settings.join(', '),
  ];
  return notes.filter((note) => typeof note === 'string').filter(Boolean);
}

/** `inFull`: with the action's own parameters, for a routine that somebody else wrote. */
export function stepNotes(step: Step, word: Wording, inFull = false): string[] {
  if (isActionStep(step)) return actionNotes(step, word, inFull);
  if (step.kind !== 'each') return [];
  return step.values.map(({ name, part }) =>
    word(notice('routine_note_row_value', { name: `{${name}}`, place: describePart(part, word) })),
  );
}
