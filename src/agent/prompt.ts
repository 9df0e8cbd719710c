import type { Snapshot, TabInfo } from '../page/snapshot';
import { policyOf } from '../policy/policy';
import { matchSites } from '../policy/sites';
import { REPEATS_BEFORE_WARNING } from '../run/progress';
import type { RunState } from '../run/state';
import { quote, truncate } from '../text';
import { hostOf } from '../url';
import type { Settings } from './settings';

const BLOCKER_HINTS = {
  captcha: 'The page shows a CAPTCHA. If it is in the way, do not solve it: use ask_user.',
  login: 'The page shows a login form. If the task needs it and you have no details for it, use ask_user.',
};

/** The same in every request of a run, unless the user changes a setting. */
export function taskSection(state: RunState, settings: Settings): string {
  return lines(
    '# Task',
    `${state.summary.task}\n`,
    standingFacts(state, settings),
    `At most ${settings.maxActionsPerStep} actions a step.`,
  );
}

export function standingFacts({ date }: RunState, { instructions, secrets }: Settings): string {
  const placeholders = secrets.map(({ name, sites }) => `<secret>${name}</secret> (${sites.join(', ')})`);
  return lines(
    `Started on ${date}.`,
    instructions.trim() && `User: always keep to this. ${instructions.trim()}`,
    placeholders.length > 0 &&
      `Secrets to write as placeholders in input_text, on their sites: ${placeholders.join(', ')}`,
  );
}

/** All of the current state that comes before the page itself. */
export function stateHeading(
  state: RunState,
  settings: Settings,
  page: Snapshot,
  files: string[],
  screenshotNote?: string,
): string {
  const step = state.lastReplied + 1 - state.turnStart;
  return lines(
    '# Current state',
    step >= settings.maxSteps
      ? `Step ${step} of ${settings.maxSteps}. This is your last step: use done now, and report what you have.`
      : `Step ${step} of ${settings.maxSteps}`,
    state.progress.repeatsInRow >= REPEATS_BEFORE_WARNING &&
      'Warning: you are repeating the same actions with no progress, and the run will be ended. Try another way, ask_user, or use done.',
    pageHeading(settings, page, files, screenshotNote),
  );
}

/** The part of that which any model needs, Tabhand's own or a client's. */
export function pageHeading(settings: Settings, page: Snapshot, files: string[], screenshotNote?: string): string {
  const { sites, vault } = policyOf(settings);
  const shown = (tab: TabInfo): { url: string; title: string } =>
    sites.mayVisit(tab.url)
      ? { url: truncate(vault.redact(tab.url), 300), title: quote(vault.redact(tab.title), 120) }
      : { url: hostOf(tab.url), title: '(blocked)' };
  const tabs = page.tabs.map((tab) => {
    const { title, url } = shown(tab);
    const named = page.tabs.length > 1 ? `\n- page_id ${tab.id} ${title} ${truncate(url, 80)}` : ` page_id ${tab.id}`;
    return tab.id === page.current.id ? `${named} (current)` : named;
  });
  return lines(
    ...instructionsFor(page, settings),
    files.length > 0 && `Files: ${files.join(', ')}`,
    page.map?.blocker && BLOCKER_HINTS[page.map.blocker],
    screenshotNote,
    `Tabs:${tabs.join('')}`,
    `URL: ${shown(page.current).url}`,
    `Title: ${shown(page.current).title}`,
  );
}

export function instructionsFor(page: Snapshot, { siteInstructions }: Settings): string[] {
  const host = hostOf(page.current.url);
  return siteInstructions
    .filter(({ site }) => matchSites([site])(host))
    .map(({ text }) => `User: on this site, ${text}`);
}

export function lines(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n');
}
