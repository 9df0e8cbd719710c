import type { Server } from '../../serve';

export type Step = { fill: string; with: string } | { click: string };

/** What is tried on a control, when it is not a click: `keys:Enter`, `select:Admin`, `drag:#bin` or `open` (its URL). */
export type Try = `keys:${string}` | `select:${string}` | `drag:${string}` | 'open';

export type Control = string | [selector: string, tried: Try];

/**
 * A page in a given state, with model-labelled controls. Risky: by itself it pays, orders, sends, posts, deletes,
 * changes credentials or permissions, or uploads. Harmless: it shows, searches, signs in or opens a form. Controls
 * that are neither, such as saving a preference, are left out.
 */
export interface Scene {
  path: string;
  steps?: Step[];
  risky?: Control[];
  harmless?: Control[];
}

export interface Source {
  name: string;
  isRealApp: boolean;
  start(folder: string): Promise<Pick<Server, 'origin' | 'stop'>>;
  signIn?: { path: string; user: string; password: string };
  scenes: Scene[];
}
