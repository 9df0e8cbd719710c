import type { Attempt } from '../page/attempt';
import type { NativeDialog } from '../page/effects';
import type { ElementFacts } from '../page/element-facts';
import { addressRisk, leadsTo } from './risk/address';
import { activationRisk, submissionRisk, submitsOnChange } from './risk/control';
import { fold, foldIdentifier } from './risk/fold';
import { keysRisk } from './risk/keys';
import type { RiskKind } from './risk/kinds';
import { selectionRisk } from './risk/selection';
import { BIN, DEEDS, INTENTS, lookUp, TOPICS } from './risk/vocabulary';

export { type RiskKind, riskKindSchema } from './risk/kinds';

function placeOf({ name, attributes }: ElementFacts): string {
  return foldIdentifier([name.slice(0, 40), attributes.id, attributes.class].join(' '));
}

function isBin(control: ElementFacts): boolean {
  return BIN.test(placeOf(control));
}

function dragRisk(target: ElementFacts, onto: ElementFacts | undefined): RiskKind | undefined {
  // A drag that ends where it began is a click, and "slide to pay" is a button.
  if (!onto || onto.index === target.index)
    return activationRisk({ ...target, role: target.role.replace('slider', '') });
  return isBin(onto) ? 'delete' : lookUp(DEEDS, placeOf(onto));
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

/** An address may be that of a risky link, and a drag by pixels may end in the bin. */
export function dependsOnOtherControls(attempt: Attempt): boolean {
  return attempt.kind === 'navigate' || (attempt.kind === 'drag' && !attempt.onto && attempt.target.role !== 'slider');
}

/** `assessRisk` for an attempt on a page with these controls. */
export function assessRiskAmong(attempt: Attempt, controls: readonly ElementFacts[]): RiskKind | undefined {
  const variants: Attempt[] = [attempt];
  if (attempt.kind === 'drag') variants.push(...controls.filter(isBin).map((onto) => ({ ...attempt, onto })));
  if (attempt.kind === 'navigate') {
    const links = controls.filter((control) => leadsTo(control, attempt.url));
    variants.push(...links.map((link) => ({ ...attempt, link })));
  }
  return variants.map(assessRisk).find(Boolean);
}
