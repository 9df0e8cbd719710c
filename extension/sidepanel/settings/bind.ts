import type { Settings } from '../../../src/agent/settings';
import { type Problem, settings, updateSettings } from '../state/settings';

interface Binding<Value> {
  value: Value;
  onCommit(value: Value): Promise<Problem>;
}

/** The props that tie a field to one setting. */
export function bind<Key extends keyof Settings>(key: Key): Binding<Settings[Key]> {
  return { value: settings.value[key], onCommit: (value) => updateSettings({ [key]: value }) };
}

/** Sites as people list them: by line, comma or space. */
export function splitSites(text: string): string[] {
  return [...new Set(text.split(/[\s,;，；、]+/).filter(Boolean))];
}
