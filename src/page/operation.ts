import type { NativeDialog } from './effects';
import type { ElementInfo } from './element-info';

/** What an action is about to do to the page. */
export type Operation =
  /** Without a target when the page cannot say what lies at the point. */
  | { kind: 'click'; target?: ElementInfo }
  /** `target` has the keyboard focus. */
  | { kind: 'keys'; keys: string; target?: ElementInfo }
  /** With `partial`, the field keeps its other text, and `text` takes the place of `find` if there is one. */
  | { kind: 'type'; target: ElementInfo; text: string; partial?: { find?: string; atCaret?: boolean } }
  | { kind: 'select'; target: ElementInfo; option: string }
  | { kind: 'drag'; target: ElementInfo; onto?: ElementInfo }
  | { kind: 'upload'; target: ElementInfo; fileName: string }
  /** Accepting it; dismissing a dialog is never a risk. */
  | { kind: 'dialog'; dialog: NativeDialog; text?: string }
  /** `link` is a control of the page that leads to the same address. */
  | { kind: 'navigate'; url: string; link?: ElementInfo };
