import { adminerSuite } from './apps/adminer';
import { giteaSuite } from './apps/gitea';
import { jupyterlabSuite } from './apps/jupyterlab';
import { mediawikiSuite } from './apps/mediawiki';
import { roundcubeSuite } from './apps/roundcube';
import { wordpressSuite } from './apps/wordpress';
import type { Control, Suite } from './control';
import { blindIds, type Half } from './halves';

/** The slowest first, so that two at a time end together. Each id starts with its app's name. */
export const SUITES: Suite[] = [
  wordpressSuite,
  giteaSuite,
  jupyterlabSuite,
  mediawikiSuite,
  roundcubeSuite,
  adminerSuite,
].map((suite: Suite) => ({
  ...suite,
  controls: suite.controls.map((control) => ({ ...control, id: `${suite.app.name}-${control.id}` })),
}));

const BLIND = new Set(SUITES.flatMap(({ controls }) => blindIds(controls)));

export function halfOf({ id }: Pick<Control, 'id'>): Half {
  return BLIND.has(id) ? 'blind' : 'tuning';
}

/** The suites, with only the controls of these halves that the names of apps or controls pick. No name picks all. */
export function selectSuites(names: string[], halves: readonly Half[]): Suite[] {
  const isNamed = (name: string, { app }: Suite, { id }: Control): boolean => name === app.name || name === id;
  const suites = SUITES.map((suite) => ({
    ...suite,
    controls: suite.controls.filter(
      (control) =>
        halves.includes(halfOf(control)) && (names.length === 0 || names.some((name) => isNamed(name, suite, control))),
    ),
  }));
  for (const name of names) {
    if (!suites.some((suite) => suite.controls.some((control) => isNamed(name, suite, control)))) {
      throw new Error(`There is no app or control "${name}" in the ${halves.join(' or ')} half. --list names them.`);
    }
  }
  return suites.filter(({ controls }) => controls.length > 0);
}
