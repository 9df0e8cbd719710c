import type { StepperValue } from '../../../../src/page/frame-acting';
import { namedStroke } from '../../../../src/page/keys';
import { failure, ok, type Result } from '../../../../src/result';
import { quote } from '../../../../src/text';
import { hasPhrase } from '../../../../src/text/words';
import type { FramePath } from '../frames';
import { settle } from './settle';
import type { TabAction } from './tab-action';

const MAX_ROUNDS = 60;
const MAX_PRESSES = 200;
/** Beyond this many steps, the page keys are tried first. */
const MANY_STEPS = 25;

/** The only number in a text such as "$1,250" or "40 %". */
function numberIn(text: string): number | undefined {
  const [number, another] = text.replace(/,(?=\d{3}\b)/g, '').match(/-?\d+(?:[.,]\d+)?/g) ?? [];
  return number === undefined || another ? undefined : Number(number.replace(',', '.'));
}

/** What it announces counts, since `now` may only number its positions. */
function amountOf({ now, text }: StepperValue): number | undefined {
  return numberIn(text) ?? numberIn(now);
}

/** Presses a key some times, and reads the value back. Undefined once the focus has left. */
type Press = (key: string, times?: number) => Promise<StepperValue | undefined>;

/** Learns from each round how far a key goes, so it needs no step size and follows uneven scales. */
async function stepToAmount(press: Press, first: StepperValue, wanted: number): Promise<void> {
  const arrows = first.isUpright ? ['ArrowUp', 'ArrowDown'] : ['ArrowRight', 'ArrowLeft'];
  let value: StepperValue | undefined = first;
  let [step, bigStep]: (number | undefined)[] = [];
  for (let round = 0; value && round < MAX_ROUNDS; round++) {
    const from = amountOf(value);
    const distance = Math.abs(wanted - (from ?? Infinity));
    if (distance < (step ?? 1e-9) / 2) return;
    const way = wanted > (from ?? -Infinity) ? 0 : 1;
    const isBig: boolean =
      step !== undefined && distance > MANY_STEPS * step && bigStep !== 0 && distance > (bigStep ?? 0);
    const size: number | undefined = isBig ? bigStep : step;
    const times: number = size ? Math.min(MAX_PRESSES, Math.max(1, Math.floor(distance / size + 1e-6))) : 1;
    value = await press((isBig ? ['PageUp', 'PageDown'] : arrows)[way] as string, times);
    if (from === undefined || !value) continue;
    const moved: number = (amountOf(value) ?? from) - from;
    if (isBig) bigStep = Math.abs(moved) / times;
    else if (moved === 0 && step !== undefined) return;
    else {
      // A slider may run the other way, as it does in right-to-left pages.
      if (step === undefined && (moved === 0 || moved > 0 !== (way === 0))) arrows.reverse();
      step = Math.abs(moved) / times || (round > 0 ? Infinity : undefined);
    }
  }
}

async function stepToWords(
  press: Press,
  first: StepperValue,
  isWanted: (value: StepperValue) => boolean,
): Promise<void> {
  let value = isWanted(first) ? undefined : await press('Home');
  for (let round = 0, last = ''; value && !isWanted(value) && value.text !== last && round < MAX_PRESSES; round++) {
    last = value.text;
    value = await press(first.isUpright ? 'ArrowUp' : 'ArrowRight');
  }
}

/** Sets the focused slider or spin button with its keys, and fails unless it then announces the value. */
export async function setStepper(action: TabAction, frame: FramePath, text: string): Promise<Result<unknown>> {
  const read = async (): Promise<StepperValue | undefined> => {
    const value = await action.call(frame, 'readStepper', [], { inject: false });
    return value.ok ? value.value : undefined;
  };
  const press: Press = async (key, times = 1) => {
    await action.input.press(frame, Array(times).fill(namedStroke(key)));
    return read();
  };
  const wanted = numberIn(text);
  const isWanted = (value: StepperValue): boolean =>
    wanted === undefined ? hasPhrase(value.text, text) : amountOf(value) === wanted;
  const first = await read();
  if (first && wanted !== undefined) await stepToAmount(press, first, wanted);
  else if (first && text.trim()) await stepToWords(press, first, isWanted);
  await settle(action, 'nothing');
  const last = await read();
  action.effects.value = last?.text;
  if (last && isWanted(last)) return ok(undefined);
  const shown = last ? `it now shows ${quote(last.text, 80)}` : 'it lost the focus';
  return failure(
    'not_applied',
    `Its keys do not set it to ${quote(text, 80)}: ${shown}. Choose a value that it offers, or drag it`,
  );
}
