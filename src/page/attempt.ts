import type { NativeDialog } from './effects';
import type { ElementFacts } from './element-facts';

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
  | { kind: 'dialog'; dialog: NativeDialog; text?: string }
  /** `link` is a control of the page that leads to the same address. */
  | { kind: 'navigate'; url: string; link?: ElementFacts };
