import { table } from '../../../report';
import { isTaught, type Routine, type Suite } from '../routine';
import { adminerSuite } from './adminer';
import { BLIND_SUITES } from './blind';
import { giteaSuite } from './gitea';
import { mediawikiSuite } from './mediawiki';
import { roundcubeSuite } from './roundcube';
import { wordpressSuite } from './wordpress';

const TUNING_SUITES: Suite[] = [adminerSuite, giteaSuite, mediawikiSuite, roundcubeSuite, wordpressSuite];

const routinesOf = (suites: Suite[]): Routine[] => suites.flatMap(({ routines }) => routines);

export const HALVES = { tuning: routinesOf(TUNING_SUITES), blind: routinesOf(BLIND_SUITES) };

export const isBlind = (routine: Routine): boolean => HALVES.blind.includes(routine);

/** Without the blind ones. */
export function listOfRoutines(): string {
  const rows = HALVES.tuning.map((routine) => [
    routine.id,
    routine.kind,
    isTaught(routine) ? 'shown' : 'run',
    routine.task(routine.recorded),
  ]);
  return table([['Routine', 'Kind', 'Recorded', 'Task'], ...rows]);
}

/** The suites of one half, with the routines of these ids, apps or kinds, or else with all. */
export function selectSuites({ blind, names }: { blind: boolean; names: string[] }): Suite[] {
  const suites = blind ? BLIND_SUITES : TUNING_SUITES;
  const namesOf = ({ app }: Suite, { id, kind }: Routine): string[] => [id, kind, app.name];
  const known = suites.flatMap((suite) => suite.routines.flatMap((routine) => namesOf(suite, routine)));
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new Error(`No routine, app or kind is named ${unknown}. --routines --list shows them.`);
  return suites.map((suite) => ({
    ...suite,
    routines: suite.routines.filter(
      (routine) => names.length === 0 || namesOf(suite, routine).some((name) => names.includes(name)),
    ),
  }));
}
