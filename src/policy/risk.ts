import { BIN, COMMANDS, INTENTS } from '../lexicon/risk';
import type { NativeDialog } from '../page/effects';
import type { ElementInfo } from '../page/element-info';
import type { Operation } from '../page/operation';
import { foldIdentifier, foldLabel } from '../text/fold-label';
import { activationRisk } from './risk/activation';
import { leadsTo, openingRisk } from './risk/address';
import { selectionRisk, typingRisk } from './risk/change';
import { keysRisk } from './risk/keys';
import type { RiskKind } from './risk/kinds';
import { kindStatedIn, lookUp } from './risk/labels';

export { type RiskKind, riskKindSchema } from './risk/kinds';

function placeOf({ name, attributes }: ElementInfo): string {
  return foldIdentifier([name.slice(0, 40), attributes.id, attributes.class].join(' '));
}

function isBin(control: ElementInfo): boolean {
  return BIN.test(placeOf(control));
}

function dragRisk(target: ElementInfo, onto: ElementInfo | undefined): RiskKind | undefined {
  // A drag that ends where it began is a click, and "slide to pay" is a button.
  if (!onto || onto.index === target.index)
    return activationRisk({ ...target, role: target.role.replace('slider', '') });
  return isBin(onto) ? 'delete' : lookUp(COMMANDS, placeOf(onto));
}

function dialogRisk({ kind, message }: NativeDialog): RiskKind | undefined {
  if (kind === 'confirm') return 'confirm';
  return kind === 'prompt' ? (kindStatedIn(foldLabel(message)) ?? lookUp(INTENTS, foldLabel(message))) : undefined;
}

/** Why the user should be asked first, if so. It goes by the page's markup first, and then by its words. */
export function assessRisk(operation: Operation): RiskKind | undefined {
  switch (operation.kind) {
    case 'click':
      return operation.target ? activationRisk(operation.target) : 'unseen';
    case 'keys':
      return keysRisk(operation.keys, operation.target);
    case 'type':
      if (operation.target.tag === 'select') return selectionRisk(operation.target, operation.text);
      if (!operation.target.editable) return dragRisk(operation.target, undefined);
      return typingRisk(operation.target);
    case 'select':
      return selectionRisk(operation.target, operation.option) ?? activationRisk(operation.target);
    case 'drag':
      return dragRisk(operation.target, operation.onto);
    case 'upload':
      return 'upload';
    case 'dialog':
      return dialogRisk(operation.dialog);
    case 'navigate':
      return (operation.link && activationRisk(operation.link)) ?? openingRisk(operation.url);
  }
}

/** Whether the page's other controls matter: a URL may be that of a risky link, and a drag by pixels may end in the bin. */
export function dependsOnOtherControls(operation: Operation): boolean {
  return (
    operation.kind === 'navigate' ||
    (operation.kind === 'drag' && !operation.onto && operation.target.role !== 'slider')
  );
}

/** `assessRisk` for an operation on a page with these controls. */
export function assessRiskAmong(operation: Operation, controls: readonly ElementInfo[]): RiskKind | undefined {
  const variants: Operation[] = [operation];
  if (operation.kind === 'drag') variants.push(...controls.filter(isBin).map((onto) => ({ ...operation, onto })));
  if (operation.kind === 'navigate') {
    const links = controls.filter((control) => leadsTo(control, operation.url));
    variants.push(...links.map((link) => ({ ...operation, link })));
  }
  return variants.map(assessRisk).find(Boolean);
}
