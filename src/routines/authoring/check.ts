// Runs a draft over the recording. With the recorded inputs it must give the recorded actions, and so becomes a program.
import { isCallOf } from '../../actions/action';
import { done } from '../../actions/done';
import { goToUrl } from '../../actions/go-to-url';
import type { SqlProblem } from '../../data/query/query';
import type { PageRow } from '../../page/snapshot';
import { fail, ok, type Result } from '../../result';
import { quote } from '../../text';
import { hasPhrase } from '../../text/words';
import { evaluate, type RunSelect, selectRows, test } from '../expression';
import { type EachStep, isActionStep, newStepId, type Step } from '../procedure';
import { parsed } from '../reading';
import { addressTemplate } from '../record/addresses';
import { answerStep, asked } from '../record/literal';
import { permissionsOf, type RecordedRun, type Written } from '../record/record';
import { type RecordedStep, stepOf } from '../record/steps';
import { textOf } from '../record/task-reader';
import { slotsOf, spellingsOf } from '../template';
import type { Values, Variable } from '../variable';
import { actStep, gives } from './acts';
import { Cursor, onlyLooks } from './cursor';
import {
  cite,
  type Draft,
  type DraftAct,
  type DraftCompute,
  type DraftEach,
  type DraftIf,
  type DraftRead,
  type DraftStep,
  Rejection,
  reject,
} from './draft';
import { declareInputs } from './inputs';
import { loopHead, pagerAt, rowsAsFound, rowsSeenLater, valuesOfRows } from './loops';
import { readAgain, readStep } from './reads';
import { Scope } from './scope';

/** A rejection that names its step. */
class Located extends Rejection {}

function orReject<Value>(result: Result<Value, SqlProblem>): Value {
  return result.ok ? result.value : reject(`SQLite says: ${result.error.message}`);
}

function hasStep(steps: DraftStep[], test: (step: DraftStep) => boolean): boolean {
  return steps.some(
    (step) => test(step) || ('do' in step && hasStep([...step.do, ...('else' in step ? step.else : [])], test)),
  );
}

class Check {
  readonly scope: Scope;
  readonly cursor: Cursor;
  /** Each step as it was built when the check first came to it. Those with blocks have them empty. */
  built = new Map<DraftStep, Step>();
  recorded: RecordedStep[] = [];
  /** The values with which each step was built. */
  readonly #examples = new Map<Step, Values>();
  inputs: Variable[] = [];

  constructor(
    run: RecordedRun,
    private readonly select: RunSelect,
    private readonly isLookUp: boolean,
  ) {
    this.scope = new Scope(run.task);
    this.cursor = new Cursor(run.actions);
  }

  async run(steps: DraftStep[]): Promise<void> {
    for (const draft of steps) {
      try {
        await this.#step(draft);
      } catch (error) {
        throw error instanceof Rejection && !(error instanceof Located)
          ? new Located(`${cite(draft)}: ${error.message}`)
          : error;
      }
    }
  }

  /** The program. A step that the run never came to can only be one that takes no action and reads nothing. */
  assemble(steps: DraftStep[]): Step[] {
    return steps.map((draft): Step => {
      const step = this.built.get(draft) ?? this.#unrun(draft);
      if (step.kind === 'if' && 'if' in draft)
        return { ...step, steps: this.assemble(draft.do), otherwise: this.assemble(draft.else) };
      return step.kind === 'each' && 'each' in draft ? { ...step, steps: this.assemble(draft.do) } : step;
    });
  }

  #unrun(draft: DraftStep): Step {
    const { scope } = this;
    const id = newStepId();
    if ('output' in draft) return { id, kind: 'output', name: draft.output, value: scope.shown(draft.value, true) };
    if ('if' in draft)
      return { id, kind: 'if', condition: { sql: scope.expression(draft.if) }, steps: [], otherwise: [] };
    if ('ask' in draft && draft.ask === 'rest') return { ...answerStep(false), rest: true };
    if (!('compute' in draft))
      reject(`${cite(draft)}: the run never came this way, so the step cannot be checked. Use {"ask":"rest"} there.`);
    const sql = scope.expression(draft.sql);
    scope.declare(draft.compute, draft.type);
    return { id, kind: 'compute', name: draft.compute, type: draft.type, example: '', sql };
  }

  #keep<Kept extends Step>(draft: DraftStep, build: () => Kept): Kept {
    const step = (this.built.get(draft) as Kept | undefined) ?? build();
    if (!this.built.has(draft)) this.#examples.set(step, this.scope.values);
    this.built.set(draft, step);
    return step;
  }

  async #step(draft: DraftStep): Promise<void> {
    if ('act' in draft) this.#action(draft, draft.act);
    else if ('ask' in draft && draft.ask !== 'rest') this.#action(draft, draft.ask);
    else if ('ask' in draft) reject('The run shows how to go on from here, so write those steps.');
    else if ('read' in draft) this.#read(draft);
    else if ('compute' in draft) await this.#compute(draft);
    else if ('if' in draft) await this.#branch(draft);
    else if ('each' in draft) await this.#loop(draft);
    else if ('output' in draft) this.#keep(draft, () => this.#unrun(draft));
    else {
      const isFirst = !this.built.has(draft);
      this.#keep(draft, () => ({ id: newStepId(), kind: 'seek', next: pagerAt(draft.seek, this.cursor) }));
      if (isFirst) this.cursor.take(draft.seek);
      this.cursor.passTurns(this.cursor.numbered(draft.seek));
    }
  }

  #action(draft: DraftAct | Extract<DraftStep, { ask: unknown }>, number: number): void {
    const { cursor, scope, inputs, isLookUp } = this;
    const known = this.built.get(draft);
    if (isActionStep(known)) {
      const action = cursor.find((other) => gives(known, other, scope.values, this.#examples.get(known) ?? {}));
      if (action) cursor.pass(action);
      else if (!known.optional && !onlyLooks(cursor.numbered(number)))
        reject(
          `For the next row that the program picks, the run did not do this. Its next action is ${cursor.at + 1}.`,
        );
      return;
    }
    const action = cursor.take(number);
    const step = this.#keep(draft, () => {
      if ('act' in draft) return actStep(draft, action, cursor.actions, scope, { inputs, isLookUp });
      const text = textOf(action) ?? '';
      const password = action.target?.sensitive && hasPhrase(scope.task, text) ? text : undefined;
      if (password) reject('That password is in the task, so make it an input, and act.');
      // The model reads the inputs in the task.
      for (const { name } of inputs) scope.use(name);
      return isCallOf(done, action.call)
        ? answerStep(false)
        : asked(stepOf(action, cursor.actions, scope.recording()), action);
    });
    this.recorded = [...this.recorded, { step, action }];
  }

  #read(draft: DraftRead): void {
    const { cursor, scope } = this;
    const isFirst = !this.built.has(draft);
    const step = this.#keep(draft, () => readStep(draft, cursor, scope));
    const value = isFirst ? step.example : readAgain(step, cursor, scope.values, this.#examples.get(step) ?? {});
    scope.set(step.name, step.type, value);
    scope.mark = step.mark ?? scope.mark;
  }

  async #compute(draft: DraftCompute): Promise<void> {
    const step = this.#keep(draft, () => this.#unrun(draft));
    if (step.kind !== 'compute') return;
    const [text = ''] = orReject(await evaluate(this.select, step.sql, [this.scope.values]));
    const value = parsed(ok(text), { type: step.type, mark: '.' });
    if (!value.ok) reject(`That gives ${quote(text, 100)}, which is no ${step.type}.`);
    step.example ||= value.value;
    this.scope.set(step.name, step.type, value.value);
  }

  async #branch(draft: DraftIf): Promise<void> {
    this.#keep(draft, () => this.#unrun(draft));
    const [holds] = orReject(await test(this.select, this.scope.expression(draft.if), [this.scope.values]));
    await this.run(holds ? draft.do : draft.else);
  }

  async #loop(draft: DraftEach): Promise<void> {
    const { cursor, scope } = this;
    const queried = draft.query && orReject(await selectRows(this.select, scope.expression(draft.query), scope.values));
    const found = queried || rowsAsFound(draft, cursor);
    const step = this.#keep(draft, () => loopHead(draft, found, cursor, scope));
    const acts = hasStep(draft.do, (inner) => 'act' in inner || 'ask' in inner);
    const keyOf = ({ cells }: PageRow, own: Values): string =>
      acts ? (own[step.values[0]?.name ?? ''] ?? '') : cells.join();
    const known = valuesOfRows(step, found, scope.values, keyOf, true);
    const later = valuesOfRows(step, acts && !queried ? rowsSeenLater(cursor) : [], scope.values, keyOf, false);
    const rows = [...known.values(), ...[...later].flatMap(([key, own]) => (known.has(key) ? [] : [own]))];
    const scopes = rows.map((own) => ({ ...scope.values, ...own }));
    const holds = step.where && orReject(await test(this.select, step.where, scopes));
    const left = rows.filter((_own, at) => !holds || holds[at]);
    const due = new Set(known.values());
    for (;;) {
      if (draft.next) cursor.passTurns(cursor.numbered(draft.next));
      const row = await this.#nextRow(draft, step, left);
      if (row.ok) left.splice(left.indexOf(row.value), 1);
      else if (left.some((own) => due.has(own))) throw new Located(row.error);
      else return;
    }
  }

  /** Runs the block for whichever row the run did next, which need not be the topmost. */
  async #nextRow(draft: DraftEach, step: EachStep, rows: Values[]): Promise<Result<Values, string>> {
    const { cursor, scope, built, recorded } = this;
    const [{ at }, { values }] = [cursor, scope];
    const isExampleRow = (own: Values): boolean => step.values.every(({ name, example }) => own[name] === example);
    let problem = '';
    for (const own of rows.toSorted((a, b) => Number(isExampleRow(b)) - Number(isExampleRow(a)))) {
      [scope.values, this.built] = [{ ...values, ...own }, new Map(built)];
      try {
        await this.run(draft.do);
        return ok(own);
      } catch (error) {
        if (!(error instanceof Rejection)) throw error;
        problem ||= `For the row ${quote(Object.values(own)[0] ?? '', 80)}, which the loop picks, ${error.message}`;
        [cursor.at, scope.values, this.built, this.recorded] = [at, values, built, recorded];
      }
    }
    return fail(problem);
  }
}

/** A run that began on the record's own page has an input in its first address. */
function startOf({ startUrl }: RecordedRun, unused: Variable[], scope: Scope): { startUrl: string; steps: Step[] } {
  const text = addressTemplate(startUrl, spellingsOf(unused, scope.values));
  for (const { variable } of slotsOf(text)) scope.use(variable);
  const load: Step = { id: newStepId(), kind: 'act', action: goToUrl.name, params: {}, text, expects: {} };
  return slotsOf(text).length > 0 ? { startUrl: '', steps: [load] } : { startUrl, steps: [] };
}

/** A failure says what is wrong, in words for the model. */
export async function checkDraft(
  parse: () => Draft,
  run: RecordedRun,
  select: RunSelect,
): Promise<Result<Written, string>> {
  try {
    const draft = parse();
    const isAnswer = (step: DraftStep): boolean =>
      'output' in step || ('ask' in step && step.ask === run.actions.length);
    const check = new Check(run, select, hasStep(draft.steps, isAnswer));
    const { variables, goal } = declareInputs(draft.inputs, run, check.scope);
    check.inputs = variables;
    await check.run(draft.steps);
    if (check.cursor.at < run.actions.length) check.cursor.take(run.actions.length);
    const steps = check.assemble(draft.steps);
    const isUnused = ({ name }: Variable): boolean => !check.scope.used.has(name);
    const start = startOf(run, variables.filter(isUnused), check.scope);
    const unused = variables.find(isUnused);
    if (unused)
      reject(
        `No step uses the input ${quote(unused.name, 60)}, so another value would change nothing. Use it, or leave it out.`,
      );
    if (steps.length === 0) reject('The program has no steps.');
    return ok({
      procedure: { goal, startUrl: start.startUrl, variables, steps: [...start.steps, ...steps] },
      permissions: permissionsOf(check.recorded),
    });
  } catch (error) {
    if (error instanceof Rejection) return fail(error.message);
    throw error;
  }
}
