// Runs a draft over the recording. With the recorded inputs it must give the recorded actions, and so becomes a program.
import { isCallOf } from '../../actions/action';
import { done } from '../../actions/done';
import type { PageRow } from '../../page/snapshot';
import { fail, ok, type Result } from '../../result';
import { quote } from '../../text';
import { evaluate, type RunSelect, selectRows, test } from '../expression';
import { pickedBy } from '../locator';
import { type EachStep, isActionStep, newStepId, type Pager, type ReadStep, type Step } from '../procedure';
import { actionSteps } from '../program';
import { parsed, partOf, recordsOfLoop, textFrom, textOfControl, valuesOfRow } from '../reading';
import { locatorOf } from '../record/generalize';
import { answerStep, asked } from '../record/literal';
import { isTurnLike, pagerOf } from '../record/pager';
import { permissionsOf, type RecordedRun, type Written } from '../record/record';
import { type RecordedStep, stepOf } from '../record/steps';
import type { Values, Variable } from '../variable';
import { actStep, gives, isControlOf } from './acts';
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
import { formOf, isExample, partIn, sourceOf } from './reads';
import { Scope } from './scope';

/** A rejection that names its step. */
class Located extends Rejection {}

function orReject<Value>(result: Result<Value, string>): Value {
  return result.ok ? result.value : reject(`SQLite says: ${result.error}`);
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
    if ('output' in draft) return { id, kind: 'output', name: draft.output, value: scope.strictTemplate(draft.value) };
    if ('if' in draft)
      return { id, kind: 'if', condition: { sql: scope.strictTemplate(draft.if) }, steps: [], otherwise: [] };
    if ('ask' in draft && draft.ask === 'rest') return { ...answerStep(false), rest: true };
    if (!('compute' in draft))
      reject(`${cite(draft)}: the run never came this way, so the step cannot be checked. Use {"ask":"rest"} there.`);
    const sql = scope.strictTemplate(draft.sql);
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
      this.#keep(draft, () => ({ id: newStepId(), kind: 'seek', next: this.#pager(draft.seek) }));
      if (isFirst) this.cursor.take(draft.seek);
      this.cursor.passTurns(this.cursor.numbered(draft.seek));
    }
  }

  #pager(number: number): Pager {
    return pagerOf(this.cursor.numbered(number)) ?? reject(`Action ${number} is no click that turns a page.`);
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
      // The model reads the inputs in the task.
      for (const { name } of inputs) scope.use(name);
      return isCallOf(done, action.call) ? answerStep(false) : asked(stepOf(action, cursor.actions, scope.recording()));
    });
    this.recorded = [...this.recorded, { step, action }];
  }

  #firstRead(draft: DraftRead): ReadStep {
    const { cursor, scope } = this;
    const base = { id: newStepId(), kind: 'read' } as const;
    if (typeof draft.field !== 'number') {
      const [from, text] = sourceOf(draft, cursor.pages(), scope);
      return { ...base, ...formOf(draft.read, draft, text), from };
    }
    const action = cursor.numbered(draft.field);
    const between = cursor.actions.slice(cursor.at, draft.field - 1);
    if (!action.target || draft.field <= cursor.at || between.some(({ effects }) => effects?.navigatedTo))
      reject(`Read a field on its own page, before the action that changes it.`);
    const text = textOfControl(action.target);
    if (!isExample(ok(text), draft)) reject(`Before that action, the field held ${quote(text, 200)}.`);
    const target = locatorOf(action.target, action, scope.recording(draft.by));
    for (const name of pickedBy(target)) scope.use(name);
    return { ...base, ...formOf(draft.read, draft, text), from: { in: 'control', target } };
  }

  #read(draft: DraftRead): void {
    const { cursor, scope } = this;
    if (this.inputs.some(({ name }) => name === draft.read)) reject('An input has that name.');
    const isFirst = !this.built.has(draft);
    const step = this.#keep(draft, () => this.#firstRead(draft));
    const { from } = step;
    const examples = this.#examples.get(step) ?? {};
    const texts =
      from.in === 'control'
        ? cursor.actions
            .slice(cursor.at)
            .flatMap((action) =>
              action.target && isControlOf(from.target, action, scope.values, examples)
                ? ok(textOfControl(action.target))
                : [],
            )
        : cursor.pages().map((page) => textFrom(from, page, scope.values));
    const value = isFirst ? ok(step.example) : texts.map((text) => parsed(text, step)).find((each) => each.ok);
    scope.set(
      step.name,
      step.type,
      value?.ok ? value.value : reject('For a later row, the recorded page does not show this.'),
    );
    scope.mark = step.mark ?? scope.mark;
  }

  async #compute(draft: DraftCompute): Promise<void> {
    const step = this.#keep(draft, () => this.#unrun(draft));
    if (step.kind !== 'compute' || this.inputs.some(({ name }) => name === step.name))
      reject('An input has that name.');
    const [text = ''] = orReject(await evaluate(this.select, step.sql, [this.scope.values]));
    const value = parsed(ok(text), { type: step.type, mark: '.' });
    if (!value.ok) reject(`That gives ${quote(text, 100)}, which is no ${step.type}.`);
    step.example ||= value.value;
    this.scope.set(step.name, step.type, value.value);
  }

  async #branch(draft: DraftIf): Promise<void> {
    this.#keep(draft, () => this.#unrun(draft));
    const [holds] = orReject(await test(this.select, this.scope.strictTemplate(draft.if), [this.scope.values]));
    await this.run(holds ? draft.do : draft.else);
  }

  /** The rows that the run saw of the list, before it changed any: at the loop's start, and after a scroll or a turn. */
  #rowsSeen(next: number | undefined): PageRow[] {
    const { cursor } = this;
    const pager = next === undefined ? undefined : cursor.numbered(next);
    const turns = cursor.actions.flatMap((action, at) =>
      at >= cursor.at && (onlyLooks(action) || (pager && isTurnLike(pager, action))) ? at + 1 : [],
    );
    return [cursor.at, ...turns].flatMap((at) => cursor.pages(at)).flatMap(({ rows = [] }) => rows);
  }

  #loopHead(draft: DraftEach, rows: PageRow[]): EachStep {
    const { scope } = this;
    const row = rows.find((each) => draft.each.every((value) => partIn(each, value, scope)));
    if (!row)
      reject(
        'No row that the run saw at that point holds all these examples. Each is a whole cell, or has "after" or "before".',
      );
    const values = draft.each.map((value) => {
      const part = partIn(row, value, scope) ?? {};
      const text = partOf(row, part, scope.values);
      if (this.inputs.some(({ name }) => name === value.name))
        reject(`An input is named ${quote(value.name, 60)} too.`);
      scope.declare(value.name, value.type);
      return { ...formOf(value.name, value, text.ok ? text.value : ''), part };
    });
    return {
      id: newStepId(),
      kind: 'each',
      rows: draft.query ? { sql: scope.strictTemplate(draft.query) } : { list: row.list },
      values,
      where: draft.where ? scope.strictTemplate(draft.where) : undefined,
      next: draft.next ? this.#pager(draft.next) : undefined,
      onePage: draft.one_page,
      steps: [],
    };
  }

  async #loop(draft: DraftEach): Promise<void> {
    const { cursor, scope } = this;
    const queried = draft.query
      ? orReject(await selectRows(this.select, scope.strictTemplate(draft.query), scope.values))
      : undefined;
    const seen = queried ?? this.#rowsSeen(draft.next);
    const step = this.#keep(draft, () => this.#loopHead(draft, seen));
    const acts = hasStep(draft.do, (inner) => 'act' in inner || 'ask' in inner);
    const rows = new Map<string, Values>();
    for (const row of queried ?? recordsOfLoop(step, { texts: [], controls: [], rows: seen })) {
      const own = valuesOfRow(row, step.values, scope.values);
      if (!own.ok) reject(`The values cannot be read from the row ${quote(row.cells.join(' | '), 200)}.`);
      const key = acts ? (Object.values(own.value)[0] ?? '') : row.cells.join();
      if (!rows.has(key)) rows.set(key, own.value);
    }
    const scopes = [...rows.values()].map((own) => ({ ...scope.values, ...own }));
    const holds = step.where && orReject(await test(this.select, step.where, scopes));
    const left = [...rows.values()].filter((_own, at) => !holds || holds[at]);
    while (left.length > 0) {
      if (draft.next) cursor.passTurns(cursor.numbered(draft.next));
      left.splice(await this.#nextRow(draft, step, left), 1);
    }
    if (draft.next) cursor.passTurns(cursor.numbered(draft.next));
  }

  /** Runs the block for whichever row the run did next, which need not be the topmost. */
  async #nextRow(draft: DraftEach, step: EachStep, rows: Values[]): Promise<number> {
    const { cursor, scope, built, recorded } = this;
    const [{ at }, { values }] = [cursor, scope];
    const isExampleRow = (own: Values): boolean => step.values.every(({ name, example }) => own[name] === example);
    let first: Rejection | undefined;
    for (const own of rows.toSorted((a, b) => Number(isExampleRow(b)) - Number(isExampleRow(a)))) {
      [cursor.at, scope.values, this.built, this.recorded] = [at, { ...values, ...own }, new Map(built), recorded];
      try {
        await this.run(draft.do);
        return rows.indexOf(own);
      } catch (error) {
        if (!(error instanceof Rejection)) throw error;
        first ??= new Located(
          `For the row ${quote(Object.values(own)[0] ?? '', 80)}, which the loop picks, ${error.message}`,
        );
      }
    }
    throw first;
  }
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
    const unused = variables.find(({ name }) => !check.scope.used.has(name));
    if (unused && !actionSteps(steps).some(({ rest }) => rest))
      reject(
        `No step uses the input ${quote(unused.name, 60)}, so another value would change nothing. Use it, or leave it out.`,
      );
    if (steps.length === 0) reject('The program has no steps.');
    return ok({
      procedure: { goal, startUrl: run.startUrl, variables, steps },
      permissions: permissionsOf(check.recorded),
    });
  } catch (error) {
    if (error instanceof Rejection) return fail(error.message);
    throw error;
  }
}
