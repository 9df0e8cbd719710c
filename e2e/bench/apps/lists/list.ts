import type { App, Facts, RunningApp } from '../app';

/** A list on a real app's screen, and what it should hold by the app's own data. */
export interface List<Running extends RunningApp = RunningApp> {
  /** Starts with the name of its app. */
  name: string;
  /** The collector is never tuned on it. */
  heldOut?: true;
  app: App<Running>;
  prepare?(app: Running): Promise<void>;
  path: string;
  columns: string[];
  /** The last columns, which only each row's own page shows. */
  details?: number;
  /** The name of the control that leads on. */
  next?: string;
  /** In any order. */
  rows(facts: Facts): string[][];
}

export function defineList<Running extends RunningApp>(list: List<Running>): List {
  return list as unknown as List;
}

/** The facts `kind/id/field`, a record an id. */
export function recordsOf(facts: Facts, kind: string): (Record<string, string> & { key: string })[] {
  const records = new Map<string, Record<string, string>>();
  for (const [path, value] of Object.entries(facts)) {
    const [of, key, field] = path.split('/');
    if (of === kind && field) records.set(key, { ...records.get(key), [field]: value });
  }
  return [...records].map(([key, fields]) => ({ ...fields, key }));
}
