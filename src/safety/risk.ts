import type { NativeDialog } from '../page/effects';
import type { ElementFacts } from '../page/element-facts';
import { addressRisk } from './risk/address';
import { activationRisk, selectionRisk, submissionRisk, submitsOnChange } from './risk/control';
import { fold, foldIdentifier } from './risk/fold';
import { keysRisk } from './risk/keys';
import type { RiskKind } from './risk/kinds';
import { BIN, DEEDS, INTENTS, lookUp, TOPICS } from './risk/vocabulary';

export { type RiskKind, riskKindSchema } from './risk/kinds';

/** What an action is about to do to the page. */
export type Attempt =
  /** Without a target when the page cannot say what lies at the point. */
  | { kind: 'click'; target?: ElementFacts }
  /** `target` has the keyboard focus. */
  | { kind: 'keys'; keys: string; target?: ElementFacts }
  | { kind: 'type'; target: ElementFacts; text: string }
  | { kind: 'select'; target: ElementFacts; option: string }
  | { kind: 'drag'; target: ElementFacts; onto?: ElementFacts }
  | { kind: 'upload'; target: ElementFacts; fileName: string }
  /** Accepting it; dismissing a dialog is never a risk. */
  | { kind: 'dialog'; dialog: NativeDialog }
  /** `link` is a control of the page that leads to the same address. */
  | { kind: 'navigate'; url: string; link?: ElementFacts };

function dragRisk(target: ElementFacts, onto: ElementFacts | undefined): RiskKind | undefined {
  // A drag that ends where it began is a click, and "slide to pay" is a button.
  if (!onto || onto.index === target.index)
    return activationRisk({ ...target, role: target.role.replace('slider', '') });
  const place = foldIdentifier([onto.name.slice(0, 40), onto.attributes.id, onto.attributes.class].join(' '));
  return BIN.test(place) ? 'delete' : lookUp(DEEDS, place);
}

function dialogRisk({ kind, message }: NativeDialog): RiskKind | undefined {
  if (kind === 'confirm') return 'confirm';
  return kind === 'prompt' ? lookUp([...TOPICS, ...INTENTS], fold(message)) : undefined;
}

/** Why the user should be asked first, if so. A heuristic: it goes by what the page says of itself. */
export function assessRisk(attempt: Attempt): RiskKind | undefined {
  switch (attempt.kind) {
    case 'click':
      return attempt.target ? activationRisk(attempt.target) : 'unseen';
    case 'keys':
      return keysRisk(attempt.keys, attempt.target);
    case 'type':
      if (attempt.target.tag === 'select') return selectionRisk(attempt.target, attempt.text);
      if (!attempt.target.editable) return activationRisk(attempt.target);
      return submitsOnChange(attempt.target) ? submissionRisk(attempt.target) : undefined;
    case 'select':
      return selectionRisk(attempt.target, attempt.option) ?? activationRisk(attempt.target);
    case 'drag':
      return dragRisk(attempt.target, attempt.onto);
    case 'upload':
      return 'upload';
    case 'dialog':
      return dialogRisk(attempt.dialog);
    case 'navigate':
      return (attempt.link && activationRisk(attempt.link)) ?? addressRisk(attempt.url);
  }
}
